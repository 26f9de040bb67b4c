"""Past the flag, a rival takes over from the player."""

from components.bike import Assists
from components.command import Command
from components.controls import Controls
from components.events import Finished
from components.rival import Rival
from components.rival_rules import RivalRules
from systems.world import World


def relieve_finishers(world: World, dt: float) -> None:
    for finished in world.events(Finished):
        if world.find(finished.bike, Rival) is None:
            rules = world.single(RivalRules)
            easy = rules.difficulties["easy"]
            world.remove(finished.bike, Controls, Assists)
            world.add(
                finished.bike,
                Command(),
                Rival(rules.player, easy, easy.pace, easy.straight_pace, in_lane=False),
            )
