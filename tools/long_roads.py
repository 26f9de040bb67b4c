"""Time a 7 km circuit and a 70 km stage from GPX file to grid: `python -m tools.long_roads [QUALITY]`.

Each road gets a fresh process. With GALLIUM_NOOP=1 nothing is rasterised, which leaves our own cost.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from components.clock import TICK_HZ, TICK_S
from game.commands.shot import Studio
from game.graphics import headless_gpu
from game.race import RaceSetup, start_race
from game.tracks.catalogue import load_track
from tests.support import surveys

FRAMES, TICKS_PER_FRAME, FIX_EVERY_M = 400, 2, 15.0


def recording(road):
    random = np.random.default_rng(1)
    spots = surveys.every(road, FIX_EVERY_M)
    heights = 300 + 30 * np.sin(spots.real / 500) * np.cos(spots.imag / 700) + random.normal(0, 2, len(spots))
    return surveys.gpx(spots + surveys.scatter(random, len(spots), 1.5), heights)


def measure(path, quality):
    marks = [time.perf_counter()]
    setup = RaceSetup(load_track(str(path)), players=1, autopilot=True)
    marks.append(time.perf_counter())
    app, world = start_race(setup)
    marks.append(time.perf_counter())
    with headless_gpu() as gpu:
        studio = Studio(gpu, (1280, 720), quality)
        studio.view.show(app, world)
        studio.picture(app, world)
        marks.append(time.perf_counter())
        studio.run_until(app, world, 6 * TICK_HZ)
        studio.view.target.drawing = True
        frames_s = []
        for _ in range(FRAMES):
            started = time.perf_counter()
            for _ in range(TICKS_PER_FRAME):
                app.tick(world)
            app.frame(world, TICKS_PER_FRAME * TICK_S)
            gpu.context.finish()
            frames_s.append(time.perf_counter() - started)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    steps_s = np.diff(marks)
    return setup.track.ribbon.length_m / 1000, *steps_s, steps_s.sum(), peak_mb, np.median(frames_s) * 1000


def main(quality="low"):
    roads = {
        "circuit": surveys.loop(np.random.default_rng(0), 7000),
        "stage": surveys.wander(np.random.default_rng(0), 70_000, drift=0.5),
    }
    titles = ("km", "track s", "race s", "scene s", "to grid s", "peak MB", "frame ms")
    print(f"{'':8}", *(f"{title:>10}" for title in titles))
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for name, road in roads.items():
            path = Path(folder) / f"{name}.gpx"
            path.write_text(recording(road))
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                results.append(pool.apply(measure, (path, quality)))
            print(f"{name:8}", *(f"{figure:>10.2f}" for figure in results[-1]))
    print(f"{'ratio':8}", *(f"{long / short:>10.2f}" for short, long in zip(*results, strict=True)))


if __name__ == "__main__":
    main(*sys.argv[1:])
