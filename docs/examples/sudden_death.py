"""No slipstream, boost that never runs out, and one crash puts you out."""

from game.api import App, Boost, Crashed, Phase, World, eliminate


def endless_boost(world: World, dt: float) -> None:
    for _, boost in world.query(Boost):
        boost.charge = 1.0


def put_out(world: World, dt: float) -> None:
    for crashed in world.events(Crashed):
        eliminate(world, crashed.bike)


def register(app: App) -> None:
    app.disable_system("draft", phase=Phase.DRIVE)
    app.replace_system("reward_close_passes", endless_boost, phase=Phase.COMBAT)
    app.add_system(put_out, phase=Phase.RECOVERY)
