"""Hosting from the menu: `rampage host` in a process of its own, which ends when its input does."""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread

import msgspec

from game.base.errors import MachineError
from game.net.addresses import Place, place_named

PARTING_S = 6.0
RAMPAGE = [sys.executable] if hasattr(sys, "frozen") else [sys.executable, "-P", "-m", "game"]


class Brief(msgspec.Struct):
    """Sent on the host's standard input, since a list of processes would show a flag."""

    password: str


class Opening(msgspec.Struct):
    """From the host, once it listens."""

    code: str = ""  # for others
    own_code: str = ""  # for this machine
    news: str = ""  # of the router, or why it could not start


class OwnHost:
    def __init__(self, name: str, password: str, mods: Sequence[str], upnp: bool) -> None:
        """It waits for the host to listen, so call it on a loading thread."""
        words = [f"--name={name}", *(f"--mod={each}" for each in mods), *["--upnp"] * upnp]
        self._process = subprocess.Popen(
            [*RAMPAGE, "host", "--attached", *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(msgspec.json.encode(Brief(password)) + b"\n")
            self._process.stdin.flush()
            self.opening = msgspec.json.decode(self._process.stdout.readline(), type=Opening)
        except (OSError, msgspec.DecodeError):
            self.opening = Opening(news="The host did not start.")
        if not self.opening.code:
            self.close()
            raise MachineError(self.opening.news)

    @property
    def place(self) -> Place:
        return place_named(self.opening.own_code)

    def close(self) -> None:
        """It tells its players, which the window need not wait for."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        Thread(target=self._see_off, daemon=True).start()

    def _see_off(self) -> None:
        with self._process:
            try:
                self._process.wait(PARTING_S)
            except subprocess.TimeoutExpired:
                self._process.kill()
