"""Everything weighs a little less."""

from game.api import App, Bike, Body, Phase, World


def lift(world: World, dt: float) -> None:
    for _bike, body, _ in world.query(Body, Bike):
        body.force.y += body.mass_kg * 4.0


def register(app: App) -> None:
    app.add_system(lift, phase=Phase.DRIVE)
