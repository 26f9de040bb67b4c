"""A real host, and bots that join, leave and are killed: `make online-soak [ARGS="--seconds 3600"]`."""

import argparse
import json
import random
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from threading import Thread

from game.base.paths import scratch_user_folder, user_folder
from tests.support.relay import POOR, Relay

RAMPAGE = sys.executable, "-m", "game"
MOST_BOTS, CHANGE_EVERY_S, LONGEST_RACE_S = 3, (8, 40), 400


def resident_mb(process):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


class Churn:
    """One bot stays throughout. The others come and go, under a few names, so that some come back."""

    def __init__(self, port, errors, seed):
        self._command, self._errors = [*RAMPAGE, "join", f"127.0.0.1:{port}", "--headless"], errors
        self._dice, self._others, self.changes, self._due_s = random.Random(seed), [], 0, 0.0
        signal.signal(
            signal.SIGINT, signal.default_int_handler
        )  # a shell's background jobs inherit ignoring it
        self.stayer = self._start("Stayer")

    def poll(self, now_s):
        if now_s < self._due_s:
            return
        dice, self.changes = self._dice, self.changes + 1
        self._due_s = now_s + dice.uniform(*CHANGE_EVERY_S)
        if self._others and (len(self._others) + 1 >= MOST_BOTS or dice.random() < 0.5):
            leaver = self._others.pop(dice.randrange(len(self._others)))
            leaver.send_signal(dice.choice((signal.SIGKILL, signal.SIGINT)))
            Thread(target=leaver.wait).start()  # the relay must not stop meanwhile
        else:
            self._others.append(self._start(dice.choice(("Ash", "Birch", "Cedar"))))

    def close(self):
        for bot in self.stayer, *self._others:
            bot.kill()
            bot.wait()

    def _start(self, name):
        return subprocess.Popen(
            [*self._command, "--name", name], stdout=subprocess.DEVNULL, stderr=self._errors
        )


def soak(seconds, seed=0):
    """Returns rows of a name, a figure, its least and its most."""
    with tempfile.TemporaryDirectory() as folder:
        log, results = Path(folder, "log"), Path(folder, "results")
        words = ["--bind", "127.0.0.1", "--port", "0", "--players", "1", "--laps", "1", "--cup", "--json"]
        with log.open("a") as errors, results.open("w") as output:
            host = subprocess.Popen(
                [*RAMPAGE, "host", *words, "--mod", "police"],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
            )
            while not (found := re.search(r"listening on [\d.]+:(\d+)", log.read_text())):
                assert host.poll() is None, log.read_text()
                time.sleep(0.2)
            relay = Relay(int(found[1]), POOR, seed)
            churn = Churn(relay.port, errors, seed)
            try:
                ends = _watch(seconds, relay, churn, host, results)
            except AssertionError:
                print(log.read_text()[-3000:], *(each.read_text() for each in user_folder().rglob("*.log")))
                raise
            finally:
                churn.close()
                host.terminate()
                relay.close()
            status = host.wait(30)
        races, text = [json.loads(line) for line in results.read_text().splitlines()], log.read_text()
    third = max(len(ends) // 3, 1)
    rows = [
        ("  races", len(races), 1, None),
        ("  joins, leavings and kills", churn.changes, None, None),
        ("  players who got their bike back", text.count("came back"), None, None),
        ("  races that did not finish", sum(each["outcome"] != "finished" for each in races), None, 0),
        (
            "  tracebacks and failures",
            text.count("Traceback") + text.count("rampage:") + bool(status),
            None,
            0,
        ),
    ]
    for column, who in enumerate(("the host", "a player")):
        middle, last = (
            median(each[column] for each in part) for part in (ends[third:-third] or ends, ends[-third:])
        )
        rows.append(
            (
                f"  growth of {who}, from {middle:.0f} MB in the middle third, %",
                100 * (last / middle - 1),
                None,
                2,
            )
        )
    return rows


def _watch(seconds, relay, churn, host, results):
    """Returns the memory of the host and of the bot that stays, at the end of each race."""
    ends, size = [], 0
    began_s = ended_s = time.monotonic()
    while (now_s := time.monotonic()) < began_s + seconds:
        relay.poll(now_s)
        churn.poll(now_s)
        assert host.poll() is None and churn.stayer.poll() is None, "the host or a player has stopped"
        assert now_s < ended_s + LONGEST_RACE_S, "a race has hung"
        if size != (size := results.stat().st_size):
            ends.append((resident_mb(host), resident_mb(churn.stayer)))
            ended_s = now_s
            print(
                f"  race {len(ends)}: host {ends[-1][0]:.0f} MB, player {ends[-1][1]:.0f} MB", file=sys.stderr
            )
        time.sleep(0.004)
    return ends


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3600)
    with scratch_user_folder():
        for name, value, *_ in soak(parser.parse_args().seconds):
            print(f"{name:<68}{value:>9.1f}")
