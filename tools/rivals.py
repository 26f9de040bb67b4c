"""The rivals' pace and clean racing, measured: `make rivals [ARGS=SEEDS]`. Pace needs RAMPAGE_ROADS."""

import statistics
import sys
from multiprocessing import Pool

from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from tests.support import roads
from tools.ideal_lap import ideal_lap, read_line

CIRCUITS = ("blackpine", "desert", "city")
DIFFICULTIES = ("expert", "hard", "normal", "easy")


def race(track, setup):
    return simulate(RaceSetup(roads.named(track), **setup))


def total(report, figure):
    return sum(rider[figure] for rider in report["riders"])


def pace(pool):
    ideals = [ideal_lap(read_line(roads.REAL / "racelines" / path.name)) for path in roads.REAL_CIRCUITS]
    print(f"Lap 2, alone and without boost, over the ideal lap of {len(ideals)} real circuits")
    print(f"{'':10}{'median':>8}{'worst':>8}{'most off road s':>17}{'crashes':>9}{'recoveries':>12}")
    for difficulty in DIFFICULTIES:
        setup = {"riders": 1, "difficulty": difficulty, "boost": False}
        reports = pool.starmap(race, [(str(path), setup) for path in roads.REAL_CIRCUITS])
        ratios = [
            report["riders"][0]["lap_times_s"][1] / ideal
            for report, ideal in zip(reports, ideals, strict=True)
        ]
        off_road, crashes, recoveries = (
            [total(each, figure) for each in reports] for figure in ("off_road_s", "crashes", "recoveries")
        )
        print(
            f"{difficulty:<10}{statistics.median(ratios):>8.3f}{max(ratios):>8.3f}{max(off_road):>17.1f}{sum(crashes):>9}{sum(recoveries):>12}",
            flush=True,
        )


def racing(pool, seeds):
    print(f"\nTwo laps, eight riders, normal, no combat: means of {len(seeds)} seeds")
    figures = ("overtakes", "crashes", "recoveries", "bumps")
    headings = "".join(f"{each:>13}" for each in figures)
    print(f"{'':22}{'finished':>9}{headings}{'winners':>9}{'widest win s':>14}")
    for track in CIRCUITS:
        reports = pool.starmap(race, [(track, {"seed": seed, "combat": False}) for seed in seeds])
        done = [report for report in reports if report["outcome"] == "finished"]
        means = "".join(
            f"{statistics.mean(total(each, figure) for each in reports):>13.2f}" for figure in figures
        )
        winners = {report["riders"][0]["name"] for report in done}
        widest = max(report["riders"][1]["time_s"] - report["riders"][0]["time_s"] for report in done)
        print(
            f"{track:<22}{len(done):>9}{means}{len(winners):>9}{widest:>14.1f}",
            flush=True,
        )


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
    with Pool() as pool:
        if roads.REAL_CIRCUITS:
            pace(pool)
        racing(pool, seeds)
