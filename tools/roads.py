"""Generated roads, raced: `make roads`. With `ARGS=--sheet`, 24 are drawn into build/ instead."""

import argparse
import time
from multiprocessing import Pool
from pathlib import Path
from statistics import mean

from game.base.paths import scratch_user_folder
from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from game.tracks.catalogue import load_track, preview

SHEET, CELL = (6, 4), (480, 360)


def race(seed):
    began_s = time.process_time()
    track = load_track(f"road:{seed}")
    ready_s = time.process_time() - began_s
    report = simulate(RaceSetup(track, laps=1, seed=seed))
    recoveries = sum(rider["recoveries"] for rider in report["riders"])
    accidents = sum(rider["crashes"] - rider["takedowns"] for rider in report["riders"])
    if report["outcome"] != "finished" or recoveries or accidents > 2:
        print(f"road:{seed}: {report['outcome']}, {recoveries} recoveries, {accidents} accidents", flush=True)
    return report["outcome"] == "finished", recoveries, accidents, ready_s


def draw_sheet(first):
    import pygame

    from game.desktop.graphics import headless_gpu
    from game.desktop.studio import Studio
    from tools.gallery import Shoot

    sheet = pygame.Surface((SHEET[0] * CELL[0], SHEET[1] * CELL[1]))
    with headless_gpu() as gpu:
        studio = Studio(gpu, CELL, "medium")
        for number in range(SHEET[0] * SHEET[1]):
            name, corner = (
                f"road:{first + number}",
                (number % SHEET[0] * CELL[0], number // SHEET[0] * CELL[1]),
            )
            shoot = Shoot(studio, name, riders=1)
            shoot.hud.visible = False
            shoot.ride_to(900)
            picture, outline = shoot.picture("far"), preview(name).outline
            outline = outline - outline.min(axis=0)
            outline = outline * 170 / outline.max() + 14
            for ink, width in ("black", 9), ("white", 3):
                pygame.draw.lines(picture, ink, False, outline.tolist(), width)
            sheet.blit(picture, corner)
    Path("build").mkdir(exist_ok=True)
    pygame.image.save(sheet, "build/roads.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--first", type=int, default=1000)
    parser.add_argument("--sheet", action="store_true")
    options = parser.parse_args()
    with scratch_user_folder():
        if options.sheet:
            return draw_sheet(options.first)
        with Pool() as pool:
            seeds = range(options.first, options.first + options.count)
            finished, recoveries, accidents, ready_s = zip(*pool.map(race, seeds, chunksize=1), strict=True)
    print(f"{sum(finished)} of {len(finished)} roads were finished by all eight riders")
    print(
        f"in a race: {mean(recoveries):.3f} recoveries (under 0.2), {mean(accidents):.2f} falls by accident"
    )
    print(f"generated and built in {mean(ready_s):.2f} s, and at most {max(ready_s):.2f} s (under 3)")
    return int(not all(finished) or mean(recoveries) >= 0.2)


if __name__ == "__main__":
    raise SystemExit(main())
