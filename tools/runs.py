"""Stand-ins play the Run: `make runs [ARGS="--seeds 30 --first-seed 200"]`."""

import argparse
import json
from collections import Counter
from itertools import product
from multiprocessing import Pool
from pathlib import Path
from statistics import mean

import numpy as np

from game.base.paths import scratch_user_folder
from game.run.rules import run_rules
from tests.support import runner, stand_in

RIDERS = {"middling": (stand_in.Middling, 0.1, 0.4), "skilled": (stand_in.Fighting, 0.6, 1.0)}
FIGURES = "lost_s", "falls", "takedowns", "damage", "busts", "bonus_cash", "met"
KEPT = Path("build/runs.json")


def play(entry):
    name, seed = entry
    run, stages = runner.play(seed, RIDERS[name][0])
    steps = (f"{each['objective'][:3]}{'-+'[each['met']]}{each['old_damage']:.2f}" for each in stages)
    print(f"{seed} {name:<9}{run.ending:<7}", *steps, flush=True)
    return {"rider": name, "ending": run.ending, "perks": run.perks, "stages": stages}


def report_rider(name, runs):
    (_, least, most), endings = RIDERS[name], Counter(run["ending"] for run in runs)
    holds = least <= (share := endings["win"] / len(runs)) <= most
    print(
        f"\n{name}: wins {share:.0%} ({least:.0%} to {most:.0%}){'' if holds else ' MISSED'}", dict(endings)
    )
    print(f"  a run lasts {mean(len(run['stages']) for run in runs):.1f} stages")
    if won := [run for run in runs if run["ending"] == "win"]:
        minutes = mean(sum(each["seconds"] + 3 for each in run["stages"]) / 60 for run in won)
        perks = mean(len(run["perks"]) for run in won)
        print(f"  a won run has {minutes:.1f} minutes of riding, and {perks:.1f} perks")
    for objective in run_rules().objectives:
        if own := [each for run in runs for each in run["stages"] if each["objective"] == objective]:
            met, falls = mean(each["met"] for each in own), mean(each["falls"] for each in own)
            print(f"  {objective:<10}{len(own):>4} stages, {met:.0%} met, {falls:.1f} falls")
    return holds


def effects_on(figure, stages):
    """What each perk adds to a stage's figure, and its standard error.

    The shops deal perks by chance, so least squares can part them from each other and from the stage.
    """
    rules, stages = run_rules(), [each for each in stages if each[figure] is not None]
    causes = np.array(
        [
            [perk in each["perks"] for perk in rules.perks]
            + [(each["rider"], each["objective"]) == pair for pair in product(RIDERS, rules.objectives)]
            + [each["number"], each["is_wet"], each["old_damage"]]
            for each in stages
        ],
        dtype=float,
    )
    found, solver = np.array([each[figure] for each in stages], dtype=float), np.linalg.pinv(causes)
    effects = solver @ found
    errors = np.std(found - causes @ effects, ddof=causes.shape[1]) * np.linalg.norm(solver, axis=1)
    return dict(zip(rules.perks, zip(effects, errors, strict=True), strict=False))


def report_perks(runs):
    won, holds = [run for run in runs if run["ending"] == "win"], True
    stages = [each | {"rider": run["rider"]} for run in runs for each in run["stages"]]
    effects = [effects_on(figure, stages) for figure in FIGURES]
    print(f"\n{'perk':<14}{'stages':>7}{'uses':>6}{'in wins':>10}", *(f"{each:>13}" for each in FIGURES))
    for perk in run_rules().perks:
        own = [each["uses"].get(perk, 0) for each in stages if perk in each["perks"]]
        wins = sum(perk in run["perks"] for run in won)
        holds = holds and sum(own) > 0 and wins < len(won)
        cells = ("{:+.2f}±{:.2f}".format(*each[perk]).rjust(13) for each in effects)
        print(f"{perk:<14}{len(own):>7}{mean(own or [0]):>6.1f}{f'{wins} of {len(won)}':>10}", *cells)
    return holds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=200)
    parser.add_argument("--riders", nargs="+", choices=RIDERS, default=list(RIDERS))
    parser.add_argument("--again", action="store_true", help=f"print the last figures, from {KEPT}")
    options = parser.parse_args()
    if not options.again:
        entries = product(options.riders, range(options.first_seed, options.first_seed + options.seeds))
        with scratch_user_folder(), Pool() as pool:
            runs = pool.map(play, entries, chunksize=1)
        KEPT.parent.mkdir(exist_ok=True)
        KEPT.write_text(json.dumps(runs))
    runs = json.loads(KEPT.read_text())
    holds = [report_rider(name, [run for run in runs if run["rider"] == name]) for name in options.riders]
    return int(not all([*holds, report_perks(runs)]))


if __name__ == "__main__":
    raise SystemExit(main())
