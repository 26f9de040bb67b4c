"""What a perk is worth to a rider who plays to it: `make perks [ARGS="PERK... --seeds 30"]`.

These are the perks whose gain `make runs` may not see, as its stand-ins ride alike whatever they own. Here
each stage is ridden twice, with the perk and without, by a stand-in whose style it suits.
"""

import argparse
from itertools import count, islice
from multiprocessing import Pool
from statistics import mean, stdev
from typing import NamedTuple

from components.bike import Footing
from components.controls import Action
from components.track import Neighbours, RoadPosition
from game.base.paths import scratch_user_folder
from game.run.offers import stages_offered
from game.saves.profile import Mount, Run, StageResult
from systems.maths import clamp
from systems.rules.reach import riders_near
from tests.support import runner, stand_in

STEPS, OLD_DAMAGE, TOW_M = (2, 3), 0.3, 9.0
DONE = StageResult("", "podium", True, 0, 0)
FIGURES = "lost_s", "takedowns", "falls", "hits_taken", "weapon_hits", "damage"


class Kicking(stand_in.Middling):
    """It brawls with anyone, with its boots alone."""

    def fight_keys(self):
        return stand_in.Fighting.fight_keys(self) - {Action.SWING}

    def passing_m(self, other):
        return 1.15 if self._is_on_a_straight() else super().passing_m(other)

    def weapon_ahead(self):
        return None


class Covering(stand_in.Middling):
    """It rides into brawls, and holds its guard up in them, with no sense of timing."""

    def fight_keys(self):
        return {Action.GUARD} if riders_near(self.world, self.bike) else set()


class Drafting(stand_in.StandIn):
    """On straights it sits behind whoever is ahead."""

    def _lane(self, station, lateral_m, speed):
        ahead = [each for each in self.ride[Neighbours].ahead if 4.0 < self.gap_m(each) < 4 * TOW_M]
        if not ahead or not stand_in.Fighting._is_on_a_straight(self):
            return super()._lane(station, lateral_m, speed)
        other = min(ahead, key=self.gap_m)
        lane_m = clamp(self.ride[RoadPosition, other].lateral_m, *self.route.limits_m[station])
        return lane_m, self.ride[Footing, other].forward_mps + (self.gap_m(other) - TOW_M) / 2


class Trial(NamedTuple):
    rider: type
    figure: str
    better: int  # the sign of a gain


TRIALS = {
    "pickpocket": Trial(Kicking, "weapon_hits", -1),
    "spiked_boots": Trial(Kicking, "takedowns", +1),
    "shockwave": Trial(Kicking, "takedowns", +1),
    "riposte": Trial(Covering, "hits_taken", -1),
    "adrenaline": Trial(stand_in.StandIn, "lost_s", -1),
    "flying_start": Trial(stand_in.StandIn, "lost_s", -1),
    "slingshot": Trial(stand_in.StandIn, "lost_s", -1),
    "dynamo": Trial(stand_in.StandIn, "lost_s", -1),
    "tow_rope": Trial(Drafting, "damage", -1),
}


def podium_stages(first_seed):
    """The seed and step of each. They have the fullest field."""
    for seed in count(first_seed):
        yield from ((seed, step) for step in STEPS if stages_offered(seed, step)[0].objective == "podium")


def ride(rider, stage, perks):
    seed, step = stage
    run = Run(seed, (Mount(OLD_DAMAGE),), perks=perks, stages=(DONE,) * step)
    return runner.ride_stage(run, 0, rider)[1]


def change_in(figure, pairs):
    """The mean, and its standard error."""
    changes = [
        own[figure] - plain[figure] for plain, own in pairs if None not in (own[figure], plain[figure])
    ]
    return mean(changes), stdev(changes) / len(changes) ** 0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("perks", nargs="*", default=list(TRIALS))
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=300)
    options, plain, holds = parser.parse_args(), {}, []
    stages = list(islice(podium_stages(options.first_seed), options.seeds))
    print(f"{'perk':<14}{'rider':<10}{'uses':>5}", *(f"{each:>14}" for each in FIGURES), " judged by")
    with scratch_user_folder(), Pool() as pool:
        for perk in options.perks:
            rider, figure, better = TRIALS[perk]
            if rider not in plain:
                plain[rider] = pool.starmap(ride, [(rider, each, ()) for each in stages], 1)
            own = pool.starmap(ride, [(rider, each, (perk,)) for each in stages], 1)
            changes = {each: change_in(each, zip(plain[rider], own, strict=True)) for each in FIGURES}
            holds.append(changes[figure][0] * better > 2 * changes[figure][1])
            print(
                f"{perk:<14}{rider.__name__:<10}{mean(each['uses'].get(perk, 0) for each in own):>5.1f}",
                *("{:+.2f}±{:.2f}".format(*each).rjust(14) for each in changes.values()),
                f" {figure}{'' if holds[-1] else ' MISSED'}",
                flush=True,
            )
    return int(not all(holds))


if __name__ == "__main__":
    raise SystemExit(main())
