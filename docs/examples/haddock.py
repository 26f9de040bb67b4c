"""Everyone starts with a haddock. Swing it, or throw it at whoever is ahead."""

from game.api import (
    App,
    Command,
    Mesh,
    Pen,
    Phase,
    Player,
    Pressed,
    Rider,
    Road,
    RoadPosition,
    Weapon,
    World,
    give_weapon,
    hurt,
    play_sound,
)

REQUIRES_API = 2
RANGE_M, WIDTH_M = 25.0, 3.0


def hand_out(world: World) -> None:
    for bike, _ in world.query(Rider):
        give_weapon(world, bike, "haddock")


def target_of(world: World, bike: int) -> int | None:
    if world.get(bike, Weapon).name != "haddock":
        return None
    road, here = Road(world), world.get(bike, RoadPosition)
    in_range = [
        (gap_m, other)
        for other, there, _ in world.query(RoadPosition, Rider)
        if 0 < (gap_m := road.gap(here.distance_m, there.distance_m)) < RANGE_M
        and abs(there.lateral_m - here.lateral_m) < WIDTH_M
    ]
    return min(in_range)[1] if in_range else None


def tempt_rivals(world: World, dt: float) -> None:
    """They press the same button as you."""
    for bike, command in world.query(Command):
        if world.find(bike, Player) is None:
            command.actions = ("throw",) if world.time > 20 and target_of(world, bike) else ()


def throw(world: World, dt: float) -> None:
    for press in world.events(Pressed):
        if press.action == "throw" and (victim := target_of(world, press.bike)):
            give_weapon(world, press.bike, "fist")
            if hurt(world, victim, 0.6, by=press.bike, blow="flying haddock"):
                play_sound(world, "slap", at=victim)


def prompt(world: World, pen: Pen) -> None:
    if target_of(world, pen.bike):
        pen.text(f"{pen.control('throw')}: THROW", pen.width / 2, 90, align="centre")


def register(app: App) -> None:
    app.add_model("haddock", [Mesh("haddock.obj", gloss=0.6)])
    app.add_sound("slap", "slap.wav")
    app.add_weapon("haddock", {"push_mps": 3.0, "stability_cost": 0.4}, model="haddock", sound="slap")
    app.add_action("throw", "Throw the haddock", key="G", button="DPAD_LEFT")
    app.on_race_start(hand_out)
    app.add_system(tempt_rivals, phase=Phase.AI, every=12)
    app.add_system(throw, phase=Phase.DRIVE)
    app.on_draw(prompt)
