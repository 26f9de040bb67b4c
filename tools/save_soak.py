"""Kill the process at random moments while it saves, and see what is left: `make save-soak`."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.saves.profile import Record, with_record
from game.saves.store import Store
from game.saves.writer import Writer


def save(name, saves):
    """Prints each record's key once it is on disk."""
    failures = []
    with Writer(failures.append) as writer:
        store = Store(writer, failures.append)
        for number in range(saves):
            store.change(with_record(f"{name}-{number}", Record("track", 60.0, (60.0,), "2026-01-01")))
            writer.wait()
            if failures:
                raise SystemExit(failures[0])
            print(f"{name}-{number}", flush=True)


def kill_savers(kills, seed=0):
    """Returns what went wrong."""
    dice, confirmed, faults = random.Random(seed), set(), []
    for kill in range(kills):
        command = [sys.executable, "-m", "tools.save_soak", "--saver", str(kill)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]
        ) as saver:
            confirmed.add(saver.stdout.readline().strip())
            time.sleep(dice.uniform(0.0, 0.03))
            saver.kill()
            confirmed.update(line.strip() for line in saver.stdout if line.endswith("\n"))
        with Writer(faults.append) as writer:
            if lost := confirmed - set(Store(writer, faults.append).profile.records):
                faults.append(f"kill {kill} lost {sorted(lost)}")
    print(f"{kills} kills, {len(confirmed)} saves confirmed, {len(faults)} faults")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--saver", help=argparse.SUPPRESS)
    parser.add_argument("--saves", type=int, default=10**6, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.saver:
        return save(options.saver, options.saves)
    with tempfile.TemporaryDirectory() as home:
        os.environ["RAMPAGE_HOME"] = home
        return "\n".join(kill_savers(options.kills)) or None


if __name__ == "__main__":
    raise SystemExit(main())
