"""Whether fighting pays: `make fight [ARGS="--only rivals halves --seeds 8 --first-seed 100"]`.

Every race is two laps with eight riders, on each of three circuits for each seed. There are 336 races.
"""

import argparse
import sys
from multiprocessing import Pool
from statistics import mean, stdev

from components.combat import KICK
from components.fight_rules import FightRules
from game.base import tuning
from tests.support import fights, stand_in

CIRCUITS = ("blackpine", "desert", "city")
WEAPONS = [name for name in tuning.load("fight", FightRules).strikes if name != KICK]


class Report:
    def __init__(self, pool, seeds):
        self._pool, self._seeds, self.missed = pool, seeds, 0

    def races(self, race, *options, times=1):
        """Each figure, as a list over the races."""
        seeds = range(self._seeds.start, self._seeds.start + times * len(self._seeds))
        jobs = [(track, seed, *options) for track in CIRCUITS for seed in seeds]
        results = self._pool.starmap(race, jobs, chunksize=1)
        return {name: [each[name] for each in results] for name in results[0]}

    def line(self, what, shown, target="", holds=True):
        self.missed += not holds
        print(f"{what:<58}{shown:>16}  {target:<12}{'' if holds else 'MISSED'}".rstrip(), flush=True)

    def figure(self, what, value, least=None, most=None):
        """A list is shown as its mean and standard error."""
        shown = f"{value:.2f}" if not isinstance(value, list) else _mean_and_error(value)
        value = mean(value) if isinstance(value, list) else value
        limits = [f"{sign} {limit:g}" for sign, limit in ((">=", least), ("<=", most)) if limit is not None]
        holds = (least is None or value >= least) and (most is None or value <= most)
        self.line(what, shown, ", ".join(limits), holds)


def _mean_and_error(values):
    return f"{mean(values):.2f} ± {stdev(values) / len(values) ** 0.5:.2f}"


def rivals(report):
    races = report.races(fights.rivals_race, times=4)  # blocks and parries depend much on who starts where
    report.figure("A race of rivals: takedowns", races["takedowns"], 4, 10)
    for name, least in (
        ("kicks_landed", 8),
        ("swings_landed", 5),
        ("blocks", 3),
        ("parries", 1),
        ("overtakes", 10),
    ):
        report.figure(f"  {name.replace('_', ' ')}", races[name], least)
    harm = {move: sum(races[f"harm by {move}"]) for move in (KICK, "parry", *WEAPONS)}
    swings = {"all swings": sum(harm[weapon] for weapon in WEAPONS)}
    for move, amount in (harm | swings).items():
        report.figure(f"  share of the harm: {move}", amount / sum(harm.values()), most=0.6)


def weapons(report):
    distances = [tenths / 10 for tenths in range(8, 26)]
    best = {at: max(WEAPONS, key=lambda weapon: fights.harm_per_s(weapon, at)) for at in distances}
    for weapon in WEAPONS:
        span = [at for at in distances if best[at] == weapon]
        shown = f"{min(span)} to {max(span)} m" if span else "nowhere"
        report.line(f"The {weapon} does most harm a second at", shown, "somewhere", bool(span))


def halves(report):
    one, other = (report.races(fights.half_fighting, half) for half in (0, 1))
    paired = {name: [mean(pair) for pair in zip(one[name], other[name], strict=True)] for name in one}
    report.figure("Half the rivals fight, then the other half: places gained", paired["places"], 1)
    report.figure("  seconds gained", paired["seconds"])


def stand_ins(report):
    fighting = report.races(fights.stand_ins_race, stand_in.Fighting)
    report.figure("A stand-in that fights well: place", fighting["place"])
    others = {
        "ignoring": stand_in.StandIn,
        "mashing": stand_in.Mashing,
        "always guarding": stand_in.AlwaysGuarding,
    }
    for name, kind in others.items():
        places = report.races(fights.stand_ins_race, kind)["place"]
        gained = [theirs - own for theirs, own in zip(places, fighting["place"], strict=True)]
        report.figure(f"  places gained over {name}", gained, 1)


def expert(report):
    won = report.races(fights.peaceful_expert)["won"]
    share = sum(won) / len(won)
    report.line("An expert who never strikes: share of races won", f"{share:.2f}", "> 0.5", share > 0.5)


def answers(report):
    races = report.races(fights.stand_ins_race, stand_in.Answering)
    stopped = sum(races["blocks"]) + sum(races["parries"])
    swings = stopped + sum(races["swings_taken"])
    report.figure(
        f"A stand-in that answers wind-ups: share stopped, of {swings}", stopped / (swings or 1), 0.7
    )


def middling(report):
    races = report.races(fights.stand_ins_race, stand_in.Middling)
    report.figure("A middling stand-in: seconds with a target or a threat", races["engaged_s"], 25)
    report.figure("  longest with no rider near, no braking and no weapon, s", max(races["idle_s"]), most=15)


def beginner(report):
    races = report.races(fights.beginners_race)
    report.figure("The beginner's stand-in, on easy: share finished", mean(map(float, races["finished"])), 1)
    report.figure("  most times unseated", max(races["unseated"]), most=2)
    report.figure("  unseated within 5 s of recovering", sum(races["soon_after"]), most=0)


PARTS = {
    part.__name__: part for part in (rivals, weapons, halves, stand_ins, expert, answers, middling, beginner)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--first-seed", type=int, default=100, help="the figures are tuned on lower ones")
    options = parser.parse_args()
    with Pool() as pool:
        report = Report(pool, range(options.first_seed, options.first_seed + options.seeds))
        for name in options.only:
            PARTS[name](report)
    sys.exit(report.missed > 0)
