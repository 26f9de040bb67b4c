"""A player's connection to a host, from joining to leaving. It is polled, and never waits."""

import socket
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any, NamedTuple

from aioquic.quic.connection import QuicConnection
from msgspec.structs import replace

from game.base.errors import UserError
from game.base.progress import OnProgress, unwatched
from game.base.words import printable, tidy_name
from game.net import messages
from game.net.addresses import Place
from game.net.door import build_name
from game.net.failures import NetError
from game.net.identity import fingerprint_of, known_hosts, own_secret, player_key, remember_host
from game.net.limits import FROM_HOST, PeerError
from game.net.link import Link, configuration, waiting_packets
from game.net.messages import PROTOCOL, Choice, FromHost, Grid, Hello, Lobby, Message, TrackFile, Why
from game.net.packets import HEARTBEAT, unpack_state
from game.net.programme import built, is_raceable, mods_differ, own_mods, setup_for
from game.net.remote_race import RemoteRace
from game.net.rules import online_rules
from game.race.setup import RaceSetup
from game.replay.fingerprints import this_build
from game.saves.error_log import report_error
from game.saves.settings import MAX_NAME

HEARTBEAT_S = 0.5


class Visitor(NamedTuple):
    name: str
    password: str = ""
    mods: tuple[str, ...] = ()
    choice: Choice = Choice()


class Client:
    def __init__(self, place: Place, visitor: Visitor, clock: Callable[[], float] = perf_counter) -> None:
        """It looks the host's name up, which may take seconds."""
        self.place, self.visitor, self.clock = place, visitor, clock
        self.lobby: Lobby | None = None  # once it has been let in
        self.track: TrackFile | None = None
        self.grid: Grid | None = None  # the latest
        self.race: RemoteRace | None = None  # on that grid, once it has been loaded
        self.results: messages.Results | None = None
        self.replay: messages.ReplayFile | None = None
        self.notices: deque[str] = deque(maxlen=8)  # for the player to read
        self.ending: NetError | None = None
        self.on_results: Callable[[Client], object] = lambda client: None
        self._mods, self._digests = own_mods(visitor.mods)
        self._has_greeted, self._beat_s = False, 0.0
        self._socket, address = _socket_for(place)
        quic, now_s = QuicConnection(configuration=configuration(is_client=True)), clock()
        quic.connect(address, now_s)
        self.link = Link(quic, self._socket.send, address, FromHost, FROM_HOST, now_s)

    @property
    def me(self) -> messages.Member | None:
        lobby = self.lobby
        return next((each for each in lobby.members if each.number == lobby.you), None) if lobby else None

    def report(self) -> dict[str, Any]:
        """The host's results, and how the network did."""
        correction_m = self.race.correction_m(0.99) if self.race else 0.0
        net = {"ping_ms": round(self.link.ping_s * 1000, 1), "correction_p99_m": correction_m}
        return (self.results.report if self.results else {}) | {"net": net}

    def poll(self) -> None:
        if self.ending is not None:
            return
        now_s, link, waits = self.clock(), self.link, online_rules().waits
        with self.guarding():
            for packet, _ in waiting_packets(self._socket):
                for arrival in link.take(packet, now_s):
                    self._hear(arrival)
            if link.is_secure and not self._has_greeted:
                self._greet()
            if self.lobby is None and (link.is_closed or now_s > link.opened_s + waits.answer_s):
                raise NetError(Why.NO_ANSWER, self.place)
            if self.lobby and (link.is_closed or now_s > link.heard_s + waits.host_silence_s):
                raise NetError(Why.VANISHED, self.place)
            if self.lobby and now_s > self._beat_s + HEARTBEAT_S:
                self._send_datagram(HEARTBEAT)
            link.flush(now_s)

    def advance(self) -> float:
        """Move the race on. Returns how much of its time has passed."""
        passed_s = 0.0
        if self.race is not None and self.ending is None:
            with self.guarding():
                passed_s = self.race.advance(self.clock())
                self.link.flush(self.clock())
        return passed_s

    def send(self, message: Message) -> None:
        if self.ending is None:
            self.link.send(message)

    def prepare(self, grid: Grid, progress: OnProgress = unwatched) -> RaceSetup:
        """It builds the track, and may be called on a loading thread."""
        if self.track is None:
            raise NetError(Why.GARBLED, self.place, "a race with no track")
        return setup_for(grid, built(self.track, progress)[0], self._mods)

    def enter(self, grid: Grid, setup: RaceSetup) -> RemoteRace | None:
        with self.guarding():
            race = RemoteRace(grid, setup, self._send_datagram, self.clock())
            if how := mods_differ(grid.mods, race.session.mods.stamp):
                raise NetError(Why.MODS, self.place, how)
            if grid is self.grid:
                self.race = race
                self.send(messages.Loaded(grid.race))
        return self.race

    def close(self) -> None:
        if self._socket.fileno() >= 0:
            self.link.flush(self.clock() + HEARTBEAT_S)  # send what is queued, before closing
            self.link.close()
            self.link.flush(self.clock() + HEARTBEAT_S)
            self._socket.close()
        self.ending = self.ending or NetError(Why.CLOSED, self.place)

    @contextmanager
    def guarding(self) -> Iterator[None]:
        """Whatever goes wrong with what a host has sent ends the game with one message."""
        try:
            yield
        except NetError as error:
            self.ending = self.ending or error
        except (PeerError, UserError) as error:
            self.ending = self.ending or NetError(Why.GARBLED, self.place, f"{error}.")
        except Exception as error:
            self.ending = self.ending or NetError(Why.GARBLED, self.place, report_error(error))
        if self.ending is not None:
            self.close()

    def _greet(self) -> None:
        """Nothing is said, least of all a password, until the host has proved who it is."""
        place, visitor, certificate = self.place, self.visitor, self.link.certificate
        if certificate is None:
            raise PeerError("no certificate")
        fingerprint, known = fingerprint_of(certificate), known_hosts().get(str(place))
        if (place.fingerprint or known or fingerprint) != fingerprint:
            raise NetError(Why.IMPOSTOR, place)
        if known != fingerprint:
            remember_host(str(place), fingerprint)
        who = tidy_name(visitor.name)[:MAX_NAME], player_key(own_secret(), fingerprint), visitor.password
        self.send(Hello(PROTOCOL, this_build().version, build_name(), *who, self._digests, visitor.choice))
        self._has_greeted = True

    def _send_datagram(self, datagram: bytes) -> None:
        self._beat_s = self.clock()
        self.link.send_datagram(datagram)

    def _hear(self, arrival: Any) -> None:
        race = self.race
        match arrival:
            case bytes() if race:
                race.take_state(unpack_state(arrival))
            case messages.Changes() if race and arrival.race == race.grid.race:
                race.take_changes(arrival)
            case Lobby():
                members = (replace(each, name=tidy_name(each.name)) for each in arrival.members)
                self.lobby = replace(arrival, members=tuple(members))
            case TrackFile():
                self.track = replace(arrival, name=tidy_name(arrival.name))
            case Grid():
                has_seat = (arrival.seat or 0) < len(arrival.entrants)
                if not (has_seat and is_raceable(arrival.programme) and arrival.mode[0] in ("race", "mod")):
                    raise PeerError("a race that cannot be run")
                self.grid, self.race, self.results, self.replay = arrival, None, None, None
            case messages.Results():
                self.results = arrival
                self.on_results(self)
            case messages.ReplayFile():
                self.replay = arrival
            case messages.Taunt() | messages.Notice():
                self.notices.append(self._in_words(arrival))
            case messages.Goodbye(why=why, detail=detail):
                raise NetError(why, self.place, printable(detail))

    def _in_words(self, message: messages.Taunt | messages.Notice) -> str:
        if isinstance(message, messages.Notice):
            return printable(message.text)[:300]
        names = {each.number: each.name for each in self.lobby.members} if self.lobby else {}
        taunts = online_rules().taunts
        return f"{names.get(message.member, 'Someone')}: {taunts[message.line % len(taunts)]}"


def _socket_for(place: Place) -> tuple[socket.socket, tuple[Any, ...]]:
    """A host listens on IPv4 unless it is told otherwise, so that is tried first."""
    try:
        family, *_, address = min(socket.getaddrinfo(place.host, place.port, type=socket.SOCK_DGRAM))
        made = socket.socket(family, socket.SOCK_DGRAM)
    except (OSError, UnicodeError):
        raise NetError(Why.NO_ANSWER, place, "No machine has that name.") from None
    try:
        made.connect(address)
    except OSError as error:
        made.close()
        raise NetError(Why.NO_ANSWER, place, f"{error.strerror}.") from None
    made.setblocking(False)
    return made, address
