"""What rain does to a race of eight rivals: `make weather [ARGS="--seeds 20 --no-combat"]`."""

import argparse
from multiprocessing import Pool
from statistics import mean

from components.weather import WEATHERS
from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from tests.support import roads


def riders_of(track, setup):
    return simulate(RaceSetup(roads.named(track), **setup))["riders"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", nargs="*", default=roads.BUNDLED)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--handling", default="arcade")
    parser.add_argument("--no-combat", action="store_true")
    options = parser.parse_args()
    usual = {"handling": options.handling, "combat": not options.no_combat}
    print(f"{'':12}{'lap in rain, over dry':>22}{'recoveries: dry':>18}{'rain':>6}{'unfinished':>12}")
    with Pool() as pool:
        for track in options.tracks:
            fields = []
            for weather in WEATHERS:
                jobs = [(track, usual | {"seed": seed, "weather": weather}) for seed in range(options.seeds)]
                fields.append([rider for race in pool.starmap(riders_of, jobs, 1) for rider in race])
            dry_s, wet_s = (mean(lap for each in field for lap in each["lap_times_s"]) for field in fields)
            dry, wet = (sum(each["recoveries"] for each in field) for field in fields)
            unfinished = sum(not each["finished"] for field in fields for each in field)
            print(f"{track:<12}{wet_s / dry_s:>22.3f}{dry:>18}{wet:>6}{unfinished:>12}", flush=True)


if __name__ == "__main__":
    main()
