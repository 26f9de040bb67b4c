"""The longest frames of a whole race on `high`, its results and a saved replay: `make hitches`."""

import argparse
import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from components.race import Race
from game.base.paths import scratch_user_folder
from game.modes.quick import QuickRace
from game.race.setup import RaceSetup
from game.screens.loader import RaceEntry
from game.screens.routes import open_game
from game.tracks.catalogue import load_track
from systems.ai.cool_down import relieve

FRAME_S, RESULTS_FRAMES, NOTICE_FRAMES = 1 / 60, 300, 30


def longest_frames_ms(track, laps):
    """A rival's hands ride the player's bike, so records and checkpoints are saved as they would be."""
    with scratch_user_folder(), open_game((1920, 1080), quality="high", vsync=False) as game:

        def frame_ms():
            started = time.perf_counter()
            game.window.frame(FRAME_S)
            return 1000 * (time.perf_counter() - started)

        def until(is_done):
            return max(iter(lambda: None if is_done() else frame_ms(), None))

        stack, setup = game.stack, RaceSetup(load_track(track), players=1, laps=laps)
        stack.push(race := game.race_screen(RaceEntry(QuickRace(keeps_checkpoints=True), setup, track)))
        relieve(race.view.world, race.bike)
        until(lambda: race.view.world.single(Race).started)
        racing = until(lambda: stack.screens[-1] is not race)
        results = max(frame_ms() for _ in range(RESULTS_FRAMES))

        stack.notices.waiting.clear()
        started = time.perf_counter()
        next(row for row in stack.screens[-1].menu.rows if row.label == "SAVE REPLAY").press()
        pressing = 1000 * (time.perf_counter() - started) + frame_ms()
        saving = until(lambda: stack.notices.waiting)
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
