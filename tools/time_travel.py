"""What recording and the inspector cost: `python -m tools.time_travel [TRACK] [RIDERS]`."""

import random
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

from components.clock import TICK_HZ
from components.race import Race
from game.desktop.memory import settle_memory
from game.race.setup import RaceSetup
from game.replay.file import read_replay, write_replay
from game.replay.player import ReplayPlayer
from game.session.session import Session
from game.session.timeline import KEYFRAME_TICKS
from game.tracks.catalogue import load_track

SCRUBS, FRAME_S = 30, 1 / 60


def timed(work, *arguments):
    started = process_time()
    work(*arguments)
    return (process_time() - started) * 1000


def main(track="blackpine", riders="8"):
    setup = RaceSetup(load_track(track), riders=int(riders), players=1, autopilot=True)
    bare, session = Session(setup), Session(setup)
    world, timeline, extras_ms = session.world, session.keep_history(), []
    settle_memory()
    while world.single(Race).outcome is None:  # turn about, so that both meet the same load
        extras_ms.append(timed(session.advance, FRAME_S) - timed(bare.advance, FRAME_S))
    p99_ms, p999_ms = (sorted(extras_ms)[-len(extras_ms) // share] for share in (100, 1000))
    print(f"{track}, {riders} riders, {world.time:.0f} s. All times are CPU time.")
    print(f"recording and keyframes: {sum(extras_ms) / world.time:.1f} ms for each second of the race")
    print(f"  at 60 fps: {p99_ms:.2f} ms on one frame in a hundred, {p999_ms:.2f} ms on one in a thousand")

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "race.replay")
        saving_ms = timed(write_replay, path, session.record().replay(), track)
        opening_ms = timed(lambda: ReplayPlayer(read_replay(path)))
        size_mb = path.stat().st_size / 1e6
    print(f"replay: {size_mb:.2f} MB, saved in {saving_ms:.0f} ms, opened in {opening_ms:.0f} ms")

    # The last tick before a keyframe has the most to simulate again.
    worst_ticks = range(timeline.oldest_tick + KEYFRAME_TICKS - 1, timeline.newest_tick, KEYFRAME_TICKS)
    scrubs_ms = [timed(session.seek, tick) for tick in random.Random(0).choices(worst_ticks, k=SCRUBS)]
    reach_s = (timeline.newest_tick - timeline.oldest_tick) / TICK_HZ
    print(f"worst scrubs in {reach_s:.0f} s: median {median(scrubs_ms):.0f} ms, most {max(scrubs_ms):.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
