"""What mods cost: on each tick, to start a race, to watch their files, and to reload one."""

import shutil
import tempfile
from itertools import pairwise
from pathlib import Path
from time import process_time

from components.clock import TICK_HZ
from game.base.paths import bundled
from game.race.setup import RaceSetup
from game.session.session import Session
from game.tracks.catalogue import load_track

TICKS, POLLS = 30 * TICK_HZ, 1000


def main() -> None:
    track = load_track("blackpine")
    Session(RaceSetup(track))  # plans the route
    print(f"{'CPU time':<13}{'start ms':>9}{'tick us':>9}{'poll us':>9}{'reload ms':>11}")
    with tempfile.TemporaryDirectory() as folder:
        for name in "", "crosswind", "elimination", "blocker":
            copies = [Path(shutil.copy(bundled("data") / "mods" / f"{name}.py", folder))] if name else []
            marks = [process_time()]
            session = Session(RaceSetup(track, mods=tuple(map(str, copies))))
            marks.append(process_time())
            for _ in range(TICKS):
                session.tick()
            marks.append(process_time())
            for _ in range(POLLS):
                session.mods.reload_changed(session.world)
            marks.append(process_time())
            for copy in copies:
                copy.write_text(copy.read_text("utf-8") + "# saved\n", "utf-8")
            assert len(session.mods.reload_changed(session.world)) == len(copies)
            marks.append(process_time())
            start, ticks, polls, reload = (end - begin for begin, end in pairwise(marks))
            print(
                f"{name or 'no mod':<13}{start * 1e3:>9.1f}{ticks / TICKS * 1e6:>9.0f}"
                f"{polls / POLLS * 1e6:>9.1f}{reload * 1e3:>11.1f}"
            )


if __name__ == "__main__":
    main()
