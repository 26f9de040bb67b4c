"""Vesper keeps right, at a steady 90 km/h."""

from game.api import App, Intent, Rider, World


def think(world: World, bike: int) -> Intent | None:
    if world.get(bike, Rider).name != "Vesper":
        return None
    return Intent(lane_m=3.0, speed_mps=25.0)


def register(app: App) -> None:
    app.add_brain(think)
