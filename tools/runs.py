"""Stand-ins play the Run: `make runs [ARGS="--seeds 30 --first-seed 100"]`."""

import argparse
from collections import Counter
from multiprocessing import Pool
from statistics import mean

from game.base.paths import scratch_user_folder
from game.run.rules import run_rules
from tests.support import runner, stand_in

RIDERS = {"middling": (stand_in.Middling, 0.1, 0.4), "skilled": (stand_in.Fighting, 0.6, 1.0)}


def play(seed):
    played = {name: runner.play(seed, kind) for name, (kind, *_) in RIDERS.items()}
    for name, (run, stages) in played.items():
        steps = (
            f"{each['offer'].objective[:3]}{'-+'[each['outcome'].is_met]}{each['damage']:.2f}"
            for each in stages
        )
        print(f"{seed} {name:<9}{run.ending:<7}", *steps, flush=True)
    return played


def report_rider(name, runs):
    (_, least, most), endings = RIDERS[name], Counter(run.ending for run, _ in runs)
    holds = least <= (share := endings["win"] / len(runs)) <= most
    print(
        f"\n{name}: wins {share:.0%} ({least:.0%} to {most:.0%}){'' if holds else ' MISSED'}", dict(endings)
    )
    if won := [
        sum(each["seconds"] + 3 for each in stages) / 60 for run, stages in runs if run.ending == "win"
    ]:
        print(f"  a won run has {mean(won):.1f} minutes of riding")
    for objective in run_rules().objectives:
        if own := [each for _, stages in runs for each in stages if each["offer"].objective == objective]:
            met, falls = mean(each["outcome"].is_met for each in own), mean(each["falls"] for each in own)
            print(f"  {objective:<10}{len(own):>4} stages, {met:.0%} met, {falls:.1f} falls")
    return holds


def report_perks(runs):
    won, holds = [run for run, _ in runs if run.ending == "win"], True
    print(f"\n{'perk':<14}{'stages':>7}{'uses in each':>14}{'met':>6}{'in winning runs':>17}")
    for perk in run_rules().perks:
        own = [each for _, stages in runs for each in stages if perk in each["perks"]]
        uses, wins = sum(each["uses"][perk] for each in own), sum(perk in run.perks for run in won)
        met, holds = sum(each["outcome"].is_met for each in own), holds and uses > 0 and wins < len(won)
        count = max(len(own), 1)
        print(f"{perk:<14}{len(own):>7}{uses / count:>14.2f}{met / count:>6.0%}{f'{wins} of {len(won)}':>17}")
    return holds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=100)
    options = parser.parse_args()
    with scratch_user_folder(), Pool() as pool:
        played = pool.map(play, range(options.first_seed, options.first_seed + options.seeds), chunksize=1)
    holds = [report_rider(name, [each[name] for each in played]) for name in RIDERS]
    return int(not all([*holds, report_perks([run for each in played for run in each.values()])]))


if __name__ == "__main__":
    raise SystemExit(main())
