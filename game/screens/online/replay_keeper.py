"""Fetching a race's replay from the host, and saving it."""

from datetime import datetime
from functools import partial

from game.base.writing import write_atomically
from game.net.client import Client
from game.net.messages import SendReplay
from game.replay.file import new_path, replay_folder
from game.saves.writer import Writer
from game.ui.notices import Notices


class ReplayKeeper:
    def __init__(self, client: Client, writer: Writer, notices: Notices) -> None:
        self._client, self._writer, self._notices = client, writer, notices
        self._asked: int | None = None  # the race's number
        self._saved: int | None = None

    def ask(self, race: int) -> None:
        if race == self._saved:
            self._notices.mention("It is already under REPLAYS.")
        elif race != self._asked:
            self._asked = race
            self._client.send(SendReplay(race))
            self._notices.mention("Fetching the replay from the host…")

    def poll(self) -> None:
        """A host cannot fill the disk: only what was asked for is written, and once."""
        replay = self._client.replay
        if replay is not None and replay.race == self._asked != self._saved:
            self._saved = replay.race
            self._writer.run(replay_folder(), partial(self._write, replay.content))

    def _write(self, content: bytes) -> None:
        try:
            write_atomically(path := new_path("online", datetime.now().astimezone()), content)
        except OSError as error:
            self._saved = self._asked = None
            self._notices.post(f"{replay_folder()}: the replay cannot be saved: {error.strerror}")
        else:
            self._notices.mention(f"Saved as {path.name}. It is under REPLAYS.")
