"""What travels reliably and in order, as typed records. `packets.py` has what may be lost."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta, Struct

from game.base.limits import MAX_LAPS, MAX_ONLINE_RIDERS, MAX_PASSWORD, MAX_PEOPLE
from game.net.limits import MAX_MODS, MAX_TRACK_BYTES
from game.replay.limits import MAX_ENTITIES
from game.replay.records import Packed
from game.saves.settings import MAX_NAME
from systems.world import FIRST_VIEW_ENTITY

PROTOCOL = 1

Name = Annotated[str, Meta(max_length=MAX_NAME + 8)]  # with room for a number, if two share it
Word = Annotated[str, Meta(max_length=100)]
Sentence = Annotated[str, Meta(max_length=2000)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Entity = Annotated[int, Meta(ge=1, lt=FIRST_VIEW_ENTITY)]
Digests = Annotated[dict[Word, Word], Meta(max_length=MAX_MODS)]  # of mods, by name


class Message(Struct, frozen=True, tag=True):
    pass


class TrackFile(Message, frozen=True):
    """It travels both ways. The id is only ever a label."""

    id: Annotated[str, Meta(pattern=r"^[\w-]{1,60}\Z")]
    name: Word
    text: Annotated[str, Meta(max_length=MAX_TRACK_BYTES)]


class Programme(Message, frozen=True):
    """What is to be raced. The lobby's leader may send a new one."""

    laps: Annotated[int, Meta(ge=1, le=MAX_LAPS)] = 2
    riders: Annotated[int, Meta(ge=1, le=MAX_ONLINE_RIDERS)] = 8
    difficulty: Word = "normal"
    handling: Word = "arcade"
    weather: Word = "dry"
    time: Word = "usual"
    combat: bool = True
    boost: bool = True
    bundled_mods: Annotated[tuple[Word, ...], Meta(max_length=MAX_MODS)] = ()
    bike: Word = ""  # that everyone rides. Without one, each person chooses
    is_cup: bool = False


# From a player.


class Choice(Message, frozen=True):
    bike: Word = "stock"
    livery: Count = 0
    is_ready: bool = False


class Hello(Message, frozen=True):
    """Every field has a default, so that any version's can be read, and answered."""

    protocol: Count = 0
    version: Word = ""
    build: Word = ""
    name: Name = ""
    key: Annotated[bytes, Meta(max_length=32)] = b""  # the same each time that they join this host
    password: Annotated[str, Meta(max_length=MAX_PASSWORD)] = ""
    mods: Digests = {}
    choice: Choice = Choice()


class Loaded(Message, frozen=True):
    race: Count


class Taunt(Message, frozen=True):
    line: Count
    member: Count = 0  # the host fills it in


class Remove(Message, frozen=True):
    member: Count


class SendReplay(Message, frozen=True):
    race: Count


# From the host.


class Why(StrEnum):
    """A join failed, or a game ended."""

    NO_ANSWER = "no answer"
    PASSWORD = "wrong password"
    GUESSES = "too many wrong passwords"
    FULL = "full"
    VERSION = "another version"
    MODS = "other mods"
    IMPOSTOR = "another host"
    REMOVED = "removed"
    DROPPED = "dropped"
    CLOSED = "closed"
    VANISHED = "vanished"
    GARBLED = "garbled"


class Goodbye(Message, frozen=True):
    why: Why
    detail: Sentence = ""


class Member(Struct, frozen=True):
    number: Count
    name: Name
    choice: Choice
    ping_ms: Count | None  # None while their seat is being kept for them


class CupRow(Struct, frozen=True):
    name: Word
    points: Count


class Lobby(Message, frozen=True):
    you: Count
    leader: Count | None
    members: Annotated[tuple[Member, ...], Meta(max_length=MAX_PEOPLE)]
    programme: Programme
    is_racing: bool
    starts_at: Count | None = None  # this many players, whether or not they are ready
    cup_round: Count = 0  # that is next, from 0
    cup_table: Annotated[tuple[CupRow, ...], Meta(max_length=MAX_ONLINE_RIDERS)] = ()


class Entrant(Struct, frozen=True):
    name: Name
    bike: Word
    livery: Count


class Grid(Message, frozen=True):
    """A race on the track that was last sent."""

    race: Count
    programme: Programme
    seed: int
    entrants: Annotated[tuple[Entrant, ...], Meta(min_length=1, max_length=MAX_PEOPLE)]
    mods: Digests
    mode: tuple[Word, dict[Word, Any]]
    seat: Count | None = None  # None for someone who watches


class Changes(Message, frozen=True, omit_defaults=True):
    """To the race's entities, in what states do not carry."""

    race: Count
    is_whole: bool = False  # whatever it does not list is gone
    gone: tuple[Entity, ...] = ()
    added: Annotated[dict[Entity, list[Packed]], Meta(max_length=MAX_ENTITIES)] = {}  # components
    removed: tuple[tuple[Entity, str], ...] = ()
    edits: tuple[tuple[Entity, str, dict[str, Packed]], ...] = ()  # a component's fields
    events: tuple[Packed, ...] = ()


class Results(Message, frozen=True):
    race: Count
    report: dict[str, Any]  # as `rampage sim --json` prints it


class ReplayFile(Message, frozen=True):
    race: Count
    content: bytes


class Notice(Message, frozen=True):
    text: Sentence


FromPlayer = Hello | Choice | Programme | TrackFile | Loaded | Taunt | Remove | SendReplay
FromHost = Goodbye | Lobby | TrackFile | Grid | Changes | Results | ReplayFile | Taunt | Notice
