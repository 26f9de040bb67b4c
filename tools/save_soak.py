"""Kill the process at random moments while it saves, and see what is left: `make save-soak`."""

import argparse
import lzma
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import msgspec

from game.base.errors import UserError
from game.base.files import read_text
from game.base.paths import user_folder
from game.inspector.incident_file import read_incident
from game.replay.file import read_replay, write_replay
from game.saves.checkpoint import Checkpoint
from game.saves.ghosts import Ghost, GhostPose, load_ghost, save_ghost
from game.saves.profile import Record, with_record
from game.saves.store import Store
from game.saves.writer import Writer

SAMPLES = Path(__file__).parents[1] / "tests/released/0.1.0/home"
POSES = [GhostPose(each / 20, (each, 0.0, 0.0), (1.0, 0.0, 0.0, 0.0), 0.0) for each in range(2000)]
READERS = {
    "ghosts/lap.ghost": lambda path: load_ghost(path.stem),
    "checkpoint.json": lambda path: msgspec.json.decode(read_text(path), type=Checkpoint),
    "incident.json": read_incident,
    "race.replay": read_replay,
}


def other_saves(writer):
    """For each of `READERS`, a function that writes that file over the last."""
    replay = read_replay(SAMPLES / "replays/keys.replay")
    incident = msgspec.Raw(lzma.decompress(next(SAMPLES.glob("incidents/*")).read_bytes()))
    checkpoint = msgspec.Raw(next(SAMPLES.glob("checkpoints/*")).read_bytes())

    def save_faster_ghost(path):
        standing = load_ghost(path.stem)
        save_ghost(path.stem, Ghost(1, standing.time_s - 0.01 if standing else 1000.0, {}, POSES))

    return {
        "ghosts/lap.ghost": save_faster_ghost,
        "checkpoint.json": lambda path: writer.save(path, checkpoint),
        "incident.json": lambda path: writer.save(path, incident),
        "race.replay": lambda path: write_replay(path, replay),
    }


def save(name, saves, other):
    """Saves the profile and the `other` file by turns, and prints each record's key once both are on disk."""
    failures = []
    with Writer(failures.append) as writer:
        store = Store(writer, failures.append)
        save_other = other and other_saves(writer)[other]
        for number in range(saves):
            if other:
                save_other(user_folder() / other)
            store.change(with_record(f"{name}-{number}", Record("track", 60.0, (60.0,), "2026-01-01")))
            writer.wait()
            if failures:
                raise SystemExit(failures[0])
            print(f"{name}-{number}", flush=True)


def kill_savers(kills, seed=0):
    """Returns what went wrong."""
    dice, confirmed, faults = random.Random(seed), set(), []
    for kill in range(kills):
        other = list(READERS)[kill % len(READERS)]
        command = [sys.executable, "-m", "tools.save_soak", "--saver", str(kill), "--other", other]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]
        ) as saver:
            confirmed.add(saver.stdout.readline().strip())
            time.sleep(dice.uniform(0.0, 0.1))
            saver.kill()
            confirmed.update(line.strip() for line in saver.stdout if line.endswith("\n"))
        with Writer(faults.append) as writer:
            if lost := confirmed - set(Store(writer, faults.append).profile.records):
                faults.append(f"kill {kill} lost {sorted(lost)}")
        try:
            READERS[other](user_folder() / other)
        except (UserError, ValueError) as error:
            faults.append(f"kill {kill} spoilt {other}: {error}")
    print(f"{kills} kills, {len(confirmed)} saves confirmed, {len(faults)} faults")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--saver", help=argparse.SUPPRESS)
    parser.add_argument("--saves", type=int, default=10**6, help=argparse.SUPPRESS)
    parser.add_argument("--other", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.saver:
        return save(options.saver, options.saves, options.other)
    with tempfile.TemporaryDirectory() as home:
        os.environ["RAMPAGE_HOME"] = home
        return "\n".join(kill_savers(options.kills)) or None


if __name__ == "__main__":
    raise SystemExit(main())
