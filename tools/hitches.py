"""The longest frames of a whole race on `high`, its results and a saved replay: `make hitches`."""

import argparse
import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from components.race import Race
from game.base.paths import scratch_user_folder
from game.desktop.window import open_window
from game.modes.quick import QuickRace
from game.race.setup import RaceSetup
from game.screens.race.riding import RaceScreen
from game.tracks.catalogue import load_track
from systems.ai.cool_down import relieve

FRAME_S, RESULTS_FRAMES, NOTICE_FRAMES = 1 / 60, 300, 30


def longest_frames_ms(track, laps):
    """A rival's hands ride the player's bike, so records and checkpoints are saved as they would be."""
    with scratch_user_folder(), open_window((1920, 1080), {"quality": "high", "vsync": False}) as window:

        def frame_ms():
            started = time.perf_counter()
            window.frame(FRAME_S)
            return 1000 * (time.perf_counter() - started)

        def until(is_done):
            return max(iter(lambda: None if is_done() else frame_ms(), None))

        shell, event = window.shell, QuickRace(window.shell, track)
        event.keeps_checkpoints = True
        shell.push(race := RaceScreen(shell, event, RaceSetup(load_track(track), players=1, laps=laps)))
        relieve(race.view.world, race.bike)
        until(lambda: race.view.world.single(Race).started)
        racing = until(lambda: shell.screens[-1] is not race)
        results = max(frame_ms() for _ in range(RESULTS_FRAMES))

        shell.notices.waiting.clear()
        started = time.perf_counter()
        next(row for row in shell.screens[-1].menu.rows if row.label == "SAVE REPLAY").press()
        pressing = 1000 * (time.perf_counter() - started) + frame_ms()
        saving = until(lambda: shell.notices.waiting)
        return racing, results, max(pressing, saving, *(frame_ms() for _ in range(NOTICE_FRAMES)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("track", nargs="?", default="blackpine")
    parser.add_argument("--laps", type=int, default=2)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    for name, value in ("GALLIUM_NOOP", "1"), ("SDL_VIDEODRIVER", "offscreen"), ("SDL_AUDIODRIVER", "dummy"):
        os.environ.setdefault(name, value)
    runs = []
    for _ in range(options.runs):  # each in a new process, where everything is used for the first time
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            runs.append(process.submit(longest_frames_ms, options.track, options.laps).result())
    for name, longest in zip(("racing", "results", "saving"), zip(*runs, strict=True), strict=True):
        each = ", ".join(f"{ms:.1f}" for ms in longest)
        print(f"{name:<8}{statistics.median(longest):5.1f} ms, the median of {each}")


if __name__ == "__main__":
    main()
