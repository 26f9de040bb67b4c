"""A point for each second in front, and five for each takedown."""

from dataclasses import dataclass

from game.api import App, Pen, Phase, Progress, Race, Tally, World, option

REQUIRES_API = 2


@dataclass(slots=True)
class Lead:
    seconds: float = 0.0


def start(world: World) -> None:
    for bike, _ in world.query(Progress):
        world.add(bike, Lead())


def time_the_leader(world: World, dt: float) -> None:
    racing = [
        (progress.ridden_m, bike) for bike, progress, _ in world.query(Progress, Lead) if progress.racing
    ]
    if racing and world.single(Race).started:
        world.get(max(racing)[1], Lead).seconds += dt


def seconds_in_front(world: World, bike: int) -> int:
    lead = world.find(bike, Lead)  # a rider whom another mod brought in has none
    return int(lead.seconds) if lead else 0


def takedowns(world: World, bike: int) -> int:
    return world.get(bike, Tally).takedowns


def seconds_left(world: World) -> float:
    return max(option(world, "seconds") - world.single(Race).clock_s, 0.0)


def draw(world: World, pen: Pen) -> None:
    pen.text(f"{seconds_left(world):.0f} S LEFT", pen.width / 2, 40, 32, align="centre")


def register(app: App) -> None:
    mode = app.add_mode(
        "front_runner",
        "Front runner",
        summary="Stay in front, and knock off whoever gets there.",
        options={"seconds": [60, 30, 120]},
        laps=99,
        is_over=lambda world: seconds_left(world) == 0.0,
        score=lambda world, bike: seconds_in_front(world, bike) + 5 * takedowns(world, bike),
        columns={"In front": seconds_in_front, "Takedowns": takedowns},
    )
    mode.on_race_start(start)
    mode.add_system(time_the_leader, phase=Phase.PROGRESS)
    mode.on_draw(draw)
