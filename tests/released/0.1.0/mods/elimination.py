"""Last rider out, again and again, until one is left."""

from dataclasses import dataclass

from game.api import App, Pen, Phase, Progress, Race, Rider, Road, Standings, World, eliminate, finish

COURSE_SHARE = 0.95  # the last cut comes this far into the race, so that nobody reaches the line first
WARNING_M = 250.0
RED, AMBER, GREY = (250, 61, 46), (255, 194, 36), (184, 191, 204)


@dataclass(slots=True)
class Cuts:
    """They are evenly spaced, and each comes when the leader gets there."""

    made: int = 0
    to_next_m: float = 0.0
    every_m: float = 0.0


def still_racing(world: World) -> list[int]:
    return [bike for bike in world.single(Standings).order if world.get(bike, Progress).racing]


def cut_the_last(world: World, dt: float) -> None:
    cuts, riders, road = world.single(Cuts), still_racing(world), Road(world)
    if len(riders) < 2:
        return
    course_m = road.length_m * world.single(Race).laps if road.closed else road.length_m - road.start_line_m
    cuts.every_m = course_m * COURSE_SHARE / (cuts.made + len(riders) - 1)
    cuts.to_next_m = (cuts.made + 1) * cuts.every_m - world.get(riders[0], Progress).ridden_m
    if cuts.to_next_m <= 0.0:
        cuts.made += 1
        eliminate(world, riders.pop())
        if len(riders) == 1:
            finish(world, riders[0])


def draw_countdown(world: World, pen: Pen) -> None:
    cuts, riders = world.single(Cuts), still_racing(world)
    if len(riders) < 2 or not cuts.every_m:
        return
    in_danger, left, top = riders[-1] == pen.bike, pen.width / 2 - 130, pen.height - 84
    colour = RED if in_danger or cuts.to_next_m < WARNING_M else AMBER
    who = "YOU ARE LAST" if in_danger else f"LAST: {world.get(riders[-1], Rider).name.upper()[:12]}"
    pen.box(left, top, 260, 54)
    pen.text(who, left + 18, top + 20, 24, colour)
    pen.text(f"{max(cuts.to_next_m, 0.0):.0f} m", left + 246, top + 20, 24, GREY, "right")
    pen.bar(left + 14, top + 38, 230, 7, cuts.to_next_m / cuts.every_m, colour)


def register(app: App) -> None:
    app.on_race_start(lambda world: world.spawn(Cuts()))
    app.add_system(cut_the_last, phase=Phase.PROGRESS, every=6)
    app.on_draw(draw_countdown)
