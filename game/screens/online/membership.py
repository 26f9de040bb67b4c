"""The player's part in an online game, from joining to leaving, as the screens read and change it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.base.errors import UserError
from game.base.jobs import Job
from game.base.progress import OnProgress
from game.modes.rules import mode_rules
from game.net.client import Client
from game.net.messages import Grid, Lobby, Message, Programme, TrackFile
from game.net.own_host import OwnHost
from game.net.programme import plan_of, track_file
from game.tracks.catalogue import Preview, preview_of

SEND_EVERY_S = 0.25  # a held key would otherwise send a message for each repeat


class Membership:
    def __init__(self, client: Client, own_host: OwnHost | None = None) -> None:
        self.client, self.own_host = client, own_host
        self.choice = client.visitor.choice  # as it is wanted, which the host hears a moment later
        self.on_trouble: Callable[[str], object] = lambda words: None
        self._unsent: dict[type[Message], Message] = {}
        self._sent_s, self._was_ready = -SEND_EVERY_S, False
        self._grid: Grid | None = None
        self._reading: Job[TrackFile] | None = None
        self._outlined: TrackFile | None = None
        self._outlining: Job[Preview] | None = None

    @property
    def lobby(self) -> Lobby:
        assert self.client.lobby is not None
        return self.client.lobby

    @property
    def leads(self) -> bool:
        return self.lobby.leader == self.lobby.you

    @property
    def preview(self) -> Preview | None:
        """The next track's preview, once it is ready. A fault in it is reported when the race loads."""
        job = self._outlining
        is_done = job and job.outcome.done() and self._outlined is self.client.track
        return job.outcome.result() if job and is_done and job.outcome.exception() is None else None

    @property
    def round_title(self) -> str:
        """The title of the race that is being run, or is next."""
        lobby, rounds = self.lobby, len(mode_rules().cup.tracks)
        return f"CUP ROUND {lobby.cup_round + 1} OF {rounds}" if lobby.programme.is_cup else "QUICK RACE"

    @property
    def unready(self) -> list[str]:
        """The others for whom the next race waits."""
        others = (each for each in self.lobby.members if each.number != self.lobby.you)
        return [each.name for each in others if each.ping_ms is not None and not each.choice.is_ready]

    def poll(self) -> None:
        self.client.poll()
        self._follow_readiness()
        self._outline_track()
        if self._reading is None or self._take_track(self._reading):
            self._send()

    def say(self, message: Message) -> None:
        """Queue a message for the host. It replaces any unsent message of its kind."""
        self._unsent.pop(type(message), None)
        self._unsent[type(message)] = message

    def choose(self, **changes: object) -> None:
        self.choice = replace(self.choice, **changes)
        self.say(self.choice)

    def toggle_ready(self) -> None:
        self.choose(is_ready=not self.choice.is_ready)

    def propose(self, programme: Programme, track_name: str | None) -> None:
        """Nothing more is sent until the track has been read, so READY cannot overtake it."""
        self.say(programme)
        if self._reading is not None:
            self._reading.cancel()
        self._reading = None if track_name is None else Job(partial(track_file, track_name))

    def close(self) -> None:
        self.client.close()
        if self.own_host is not None:
            self.own_host.close()

    def _follow_readiness(self) -> None:
        """The host clears everyone's READY when a race starts, or fails to start."""
        me, grid = self.client.me, self.client.grid
        is_ready = me is not None and me.choice.is_ready
        if grid is not self._grid:
            self._unsent.pop(type(self.choice), None)
            self.choice = replace(self.choice, is_ready=False)
        elif is_ready != self._was_ready and type(self.choice) not in self._unsent:
            self.choice = replace(self.choice, is_ready=is_ready)
        self._grid, self._was_ready = grid, is_ready

    def _outline_track(self) -> None:
        """Work out one preview at a time, however fast the host changes the track."""
        track, job = self.client.track, self._outlining
        if track is not None and track is not self._outlined and (job is None or job.outcome.done()):
            self._outlined, self._outlining = track, Job(partial(_outline, track))

    def _take_track(self, reading: Job[TrackFile]) -> bool:
        if not reading.outcome.done():
            return False
        self._reading = None
        try:
            if (track := reading.outcome.result()) != self.client.track and self.leads:
                self.client.send(track)
        except UserError as error:
            self.on_trouble(str(error))
        return True

    def _send(self) -> None:
        if self._unsent and (now_s := self.client.clock()) >= self._sent_s + SEND_EVERY_S:
            for message in self._unsent.values():
                self.client.send(message)
            self._unsent, self._sent_s = {}, now_s


def _outline(track: TrackFile, progress: OnProgress) -> Preview:
    return preview_of(track.id, plan_of(track))
