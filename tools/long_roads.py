"""Time a 7 km circuit and a 70 km stage from file to grid: `make long-roads [ARGS="THEME QUALITY"]`.

With GALLIUM_NOOP=1 nothing is rasterised, which leaves our own cost.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from components.clock import TICK_S
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from game.race.setup import RaceSetup
from game.session.session import Session
from game.tracks.build import build_track
from game.tracks.roads.figures import ImportOptions
from game.tracks.roads.importing import import_road
from tests.support import surveys

TURNS, FRAMES_PER_TURN, TICKS_PER_FRAME = 60, 15, 2
FIX_EVERY_M = 15.0


def recording(road):
    random = np.random.default_rng(1)
    spots = surveys.every(road, FIX_EVERY_M)
    heights = 300 + 30 * np.sin(spots.real / 500) * np.cos(spots.imag / 700) + random.normal(0, 2, len(spots))
    return surveys.gpx(spots + surveys.scatter(random, len(spots), 1.5), heights)


def on_the_grid(gpu, path, theme, quality):
    """A race with its first picture drawn, and how long the track, the race and the scene took."""
    marks = [time.perf_counter()]
    track = build_track(path.stem, import_road(path, ImportOptions(theme=theme)).plan)
    marks.append(time.perf_counter())
    session = Session(RaceSetup(track, players=1, autopilot=True))
    marks.append(time.perf_counter())
    studio = Studio(gpu, (1280, 720), quality)
    studio.show(session)
    studio.picture()
    return studio, np.diff([*marks, time.perf_counter()])


def time_loading(path, theme, quality):
    with headless_gpu() as gpu:
        _, steps_s = on_the_grid(gpu, path, theme, quality)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return *steps_s, steps_s.sum(), peak / (2**20 if sys.platform == "darwin" else 2**10)


def time_frames(paths, theme, quality):
    """The median frame of each race. They take turns, so that a busy computer slows them alike."""
    with headless_gpu() as gpu:
        studios = [on_the_grid(gpu, path, theme, quality)[0] for path in paths]
        frames_ms = [[] for _ in studios]
        for _ in range(TURNS):
            for studio, times in zip(studios, frames_ms, strict=True):
                for _ in range(FRAMES_PER_TURN):
                    started = time.perf_counter()
                    studio.view.advance(TICKS_PER_FRAME * TICK_S)
                    studio.view.draw()
                    gpu.context.finish()
                    times.append((time.perf_counter() - started) * 1000)
    return np.median(frames_ms, axis=1)


def in_a_fresh_process(function, *arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def main(theme="forest", quality="low"):
    stage = surveys.wander(np.random.default_rng(0), 70_000, drift=0.5)
    roads = {"7 km circuit": surveys.loop(np.random.default_rng(0), 7000), "70 km stage": stage}
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{number}.gpx" for number in range(3)]
        for path, road in zip(paths, [*roads.values(), stage[:7000]], strict=True):
            path.write_text(recording(road))
        print(
            f"{'':13}",
            *(f"{title:>10}" for title in ("track s", "race s", "scene s", "to grid s", "peak MB")),
        )
        short, long = (in_a_fresh_process(time_loading, path, theme, quality) for path in paths[:2])
        for name, figures in zip([*roads, "ratio"], [short, long, np.divide(long, short)], strict=True):
            print(f"{name:13}", *(f"{figure:>10.2f}" for figure in figures))
        circuit_ms, stage_ms, start_ms = in_a_fresh_process(time_frames, paths, theme, quality)
    print(f"ms a frame: circuit {circuit_ms:.2f}, stage {stage_ms:.2f}, its first 7 km alone {start_ms:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
