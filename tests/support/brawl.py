"""A few seconds in which weapons change hands in every way, by the riders' commands alone."""

from components.combat import Stability, Strike, Weapon
from systems.rules.strikes import seconds_to_blow
from tests.support import roads
from tests.support.ride import Ride

KMH = 100
LANES_M = (-1.2, 0.0, 1.1, 1.1)
SWING_S, KICK_S, OVER_S = 0.2, 1.3, 4.0


class Brawl(Ride):
    """The thief parries a bat and takes it, and kicks off a rider whose chain the follower then picks up."""

    def __init__(self, **options):
        super().__init__(roads.straight(), bikes=4, **options)
        self.swinger, self.thief, self.faller, self.follower = self.bikes
        for bike, lane_m in zip(self.bikes, LANES_M, strict=True):
            self.put(60 if bike == self.follower else 100, lane_m, KMH, bike=bike)
        self[Weapon, self.swinger].name, self[Weapon, self.faller].name = "bat", "chain"
        self[Stability, self.faller].value, self[Stability, self.faller].hurt_tick = 0.05, 0
        self.timeline = self.session.keep_history()

    def tick(self):
        time_s, swing = self.world.time, self[Strike, self.swinger]
        moves = {
            self.swinger: {"swing": time_s > SWING_S},
            self.thief: {
                "guard": swing.is_coming and seconds_to_blow(self.world, swing) < 0.05,
                "kick_right": time_s > KICK_S,
            },
        }
        for bike, lane_m in zip(self.bikes, LANES_M, strict=True):
            self.cruise(KMH, lane_m, bike, **moves.get(bike, {}))
        super().tick()
