"""Who may come in, and who is in."""

import hmac
import unicodedata
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace

from components.rival_rules import RivalRules
from components.view import ViewRules
from game.base import tuning
from game.base.limits import MAX_PEOPLE
from game.base.words import tidy_name
from game.net.limits import GUESSES, GUESSES_FROM_ONE, TAUNTS, Allowance, Allowances
from game.net.link import Link
from game.net.messages import PROTOCOL, Choice, Goodbye, Grid, Hello, TrackFile, Why
from game.net.programme import allowed_bike, mods_differ
from game.replay.fingerprints import this_build
from game.saves.settings import MAX_NAME

SILENT_S = 1.5  # after this much silence, a newcomer with a member's key and name takes that member's place


def build_name() -> str:
    """A digest of the code and the figures that decide a race."""
    return this_build().code + this_build().data


def build_in_words() -> str:
    return f"{this_build().version}, with protocol {PROTOCOL}, build {build_name()[::4]}"


@dataclass(eq=False)
class Person:
    number: int
    key: bytes
    own_name: str
    name: str  # with a number, if that was taken
    choice: Choice
    link: Link  # closed while their seat is being kept
    taunts: Allowance
    seat: int | None = None
    replay_sent: int = -1  # of which race
    track_sent: TrackFile | None = None  # down this link. None once their leaving has been noticed

    @property
    def is_here(self) -> bool:
        return not self.link.is_closed

    def send_track(self, track: TrackFile) -> None:
        if track != self.track_sent:
            self.link.send(track)
            self.track_sent = track

    def send_grid(self, track: TrackFile, grid: Grid) -> None:
        self.send_track(track)
        self.link.send(replace(grid, seat=self.seat))


class Door:
    def __init__(self, password: str, mods: dict[str, str]) -> None:
        self.people: list[Person] = []  # the longest here first
        self.barred: set[bytes] = set()
        self._password, self._mods, self._numbers = _as_typed(password), mods, count(1)
        self._guesses = Allowances(GUESSES_FROM_ONE, GUESSES)

    @property
    def present(self) -> list[Person]:
        return [each for each in self.people if each.is_here]

    def person_on(self, link: Link) -> Person | None:
        return next((each for each in self.people if each.link is link), None)

    def answer(self, link: Link, hello: Hello, now_s: float) -> Person | Goodbye:
        if refusal := self._refusal(link, hello, now_s):
            return refusal
        name = tidy_name(hello.name)[:MAX_NAME] or "Rider"
        absent = (each for each in self.people if not each.is_here or now_s > each.link.heard_s + SILENT_S)
        if person := next((each for each in absent if (each.key, each.own_name) == (hello.key, name)), None):
            person.link.close()
            person.link, person.track_sent = link, None
        elif len(self.people) >= MAX_PEOPLE:
            return Goodbye(Why.FULL, f"It has {MAX_PEOPLE} players.")
        else:
            person = Person(
                next(self._numbers), hello.key, name, self._unique(name), Choice(), link, Allowance(TAUNTS)
            )
            self.people.append(person)
        self.choose(person, hello.choice)
        return person

    def choose(self, person: Person, choice: Choice) -> None:
        liveries = len(tuning.load("view", ViewRules).liveries)
        person.choice = Choice(allowed_bike(choice.bike), choice.livery % liveries, choice.is_ready)

    def _refusal(self, link: Link, hello: Hello, now_s: float) -> Goodbye | None:
        if (hello.protocol, hello.build) != (PROTOCOL, build_name()):
            return Goodbye(Why.VERSION, f"The host has {build_in_words()}.")
        if self._password:
            if not self._guesses.has(link.peer[0], now_s):
                return Goodbye(Why.GUESSES)
            if not hmac.compare_digest(_as_typed(hello.password), self._password):
                self._guesses.spend(link.peer[0], now_s)
                return Goodbye(Why.PASSWORD)
        if hello.key in self.barred:
            return Goodbye(Why.REMOVED)
        return Goodbye(Why.MODS, how) if (how := mods_differ(self._mods, hello.mods)) else None

    def _unique(self, name: str) -> str:
        """Numbered if need be, since results and cups tell riders apart by name."""
        rivals = tuning.load("rivals", RivalRules).roster
        taken = {each.name.casefold() for each in self.people}
        taken |= {f"{each.name}{again}".casefold() for each in rivals for again in ("", " 2")}
        names = (f"{name} {number}" if number > 1 else name for number in count(1))
        return next(each for each in names if each.casefold() not in taken)


def _as_typed(password: str) -> bytes:
    """The window trims a password and composes its accents, and a terminal may do neither."""
    return unicodedata.normalize("NFC", password.strip()).encode()
