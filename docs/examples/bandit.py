"""Twenty seconds in, a bandit sets off ahead of the leader. Unseat him, and he is gone."""

from dataclasses import dataclass

from game.api import (
    TICK_HZ,
    App,
    Attached,
    Ball,
    Crashed,
    Look,
    Phase,
    RoadPosition,
    Standings,
    World,
    announce,
    remove_rider,
    spawn_rider,
)

REQUIRES_API = 2


@dataclass(slots=True)
class Bandit:
    pass


def ambush(world: World, dt: float) -> None:
    if world.tick == 20 * TICK_HZ:
        ahead_m = world.get(world.single(Standings).order[0], RoadPosition).distance_m + 80
        bandit = spawn_rider(world, "Bandit", ahead_m, speed_mps=20, racing=False, like="Brick")
        world.add(bandit, Bandit())
        world.spawn(Attached(bandit, "head", at=(0, 0.22, 0)), Look("beacon"))
    for crashed in world.events(Crashed):
        if world.find(crashed.bike, Bandit):
            announce(world, "BANDIT DOWN")
            remove_rider(world, crashed.bike)


def register(app: App) -> None:
    app.add_model("beacon", [Ball((0.2, 0.2, 0.2), colour=(255, 40, 40), glows=True)])
    app.add_system(ambush, phase=Phase.RECOVERY)
