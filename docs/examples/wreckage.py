"""Every crash leaves a crate on the road."""

from dataclasses import dataclass

from game.api import App, Box, Crashed, Hitbox, Look, Pen, Phase, Prop, Road, RoadPosition, World


@dataclass(slots=True)
class Wreck:
    warning_m: float = 90.0


def litter(world: World, dt: float) -> None:
    for crashed in world.events(Crashed):
        at = world.get(crashed.bike, RoadPosition)
        world.spawn(Wreck(), Prop(at.distance_m, at.lateral_m), Hitbox(1, 1, 1), Look("crate"))


def warn(world: World, pen: Pen) -> None:
    road, at = Road(world), world.get(pen.bike, RoadPosition)
    for _, wreck, prop in world.query(Wreck, Prop):
        if 0 < (gap_m := road.gap(at.distance_m, prop.distance_m)) < wreck.warning_m:
            text = f"WRECKAGE {gap_m:.0f} m"
            pen.text(text, pen.width / 2, 75, size=32, colour=(255, 70, 50), align="centre")
            return


def register(app: App) -> None:
    app.add_model("crate", [Box((1, 1, 1), at=(0, 0.5, 0), colour=(176, 130, 78))])
    app.add_system(litter, phase=Phase.COMBAT)
    app.on_draw(warn)
