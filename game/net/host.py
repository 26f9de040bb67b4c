"""The host: it lets people in, hears them, and sees them off. It is polled, and never waits."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from game.base.words import tidy_name
from game.net import messages
from game.net.door import Door, Person
from game.net.limits import FROM_LEADER, FROM_PLAYER, MAX_STRANGERS, PeerError
from game.net.link import Link
from game.net.listener import Listener
from game.net.meeting import Meeting, Terms
from game.net.messages import Goodbye, Lobby, Member, Message, Why
from game.net.packets import HEARTBEAT
from game.net.programme import is_raceable, own_mods
from game.net.rules import online_rules

LOBBY_EVERY_S, LOBBY_SOONEST_S, PARTING_S = 1.0, 0.1, 3.0


class Host:
    def __init__(self, listener: Listener, terms: Terms, log: Callable[[str], object]) -> None:
        self.listener, self.terms, self._log = listener, terms, log
        self.door = Door(terms.password, own_mods(terms.mods)[1])
        self.meeting = Meeting(terms, self.door, log)
        self._parting: dict[Link, float] = {}  # sent a goodbye, and closed by this time at the latest
        self._now_s = self._lobby_sent_s = 0.0
        self._lobby: tuple[object, ...] = ()  # as it was last sent, without the pings
        self._is_closing = False

    @property
    def is_done(self) -> bool:
        return self._is_closing and not self.listener.links

    @property
    def leader(self) -> Person | None:
        able = (each for each in self.door.present if self.terms.owner_key in (None, each.key))
        return next(able, None) if self.terms.has_leader else None

    def poll(self, now_s: float) -> None:
        self._now_s = now_s
        for link, arrival in self.listener.receive(now_s):
            try:
                if link not in self._parting:
                    self._hear(link, arrival)
            except PeerError as error:
                self._drop(link, str(error))
        self._see_strangers_off()
        self._see_people_off()
        if not self._is_closing:
            self.meeting.poll(now_s)
            if now_s >= self._lobby_sent_s + LOBBY_SOONEST_S:
                self._send_lobby()
            if self.meeting.is_over:
                self.close()
        self.listener.flush(now_s)

    def close(self) -> None:
        """Keep polling until it `is_done`, so that everyone hears."""
        self._is_closing = True
        for link in self.listener.links.values():
            self._part(link, Goodbye(Why.CLOSED))

    def remove(self, person: Person) -> None:
        self._log(f"{person.name} was removed")
        self.door.barred.add(person.key)
        self.door.people.remove(person)
        self._part(person.link, Goodbye(Why.REMOVED))

    def _hear(self, link: Link, arrival: Any) -> None:
        person, race = self.door.person_on(link), self.meeting.race
        if isinstance(arrival, PeerError):
            raise arrival
        if isinstance(arrival, bytes):
            if person and race and arrival != HEARTBEAT:
                race.take(link, arrival, self._now_s)
        elif (person is None) != isinstance(arrival, messages.Hello):
            raise PeerError("a message out of turn")
        elif person is None:
            self._greet(link, arrival)
        elif person is self.leader:
            self._obey(person, arrival)
        else:
            self._hear_from(person, arrival)

    def _greet(self, link: Link, hello: messages.Hello) -> None:
        known, race = list(self.door.people), self.meeting.race
        answer = Goodbye(Why.CLOSED) if self._is_closing else self.door.answer(link, hello, self._now_s)
        if isinstance(answer, Goodbye):
            self._log(f"{tidy_name(hello.name) or 'someone'} at {link.peer[0]} was refused: {answer.why}")
            self._part(link, answer)
            return
        self._log(f"{answer.name} {'came back' if answer in known else 'joined'} from {link.peer[0]}")
        self._lobby = ()
        self._send_lobby()
        if race and race.report is None:
            answer.send_grid(self.meeting.track, race.grid)

    def _hear_from(self, person: Person, message: Message) -> None:
        race = self.meeting.race
        match message:
            case messages.Choice():
                self.door.choose(person, message)
            case messages.Loaded(race=number) if race and number == race.grid.race:
                if person.link not in race.viewers:
                    race.admit(person.link, person.seat)
            case messages.Taunt(line=line) if line < len(online_rules().taunts):
                for each in self.door.present if person.taunts.spend(self._now_s) else ():
                    each.link.send(messages.Taunt(line, person.number))
            case messages.SendReplay(race=number) if number > person.replay_sent:
                person.replay_sent = number
                self.meeting.owe_replay(person.link, number)

    def _obey(self, leader: Person, message: Message) -> None:
        match message:
            case messages.Remove(member=number):
                for person in [each for each in self.door.people if each.number == number != leader.number]:
                    self.remove(person)
            case messages.Programme() if not self.meeting.is_racing:
                if not is_raceable(message):
                    raise PeerError("a race that cannot be run")
                self.meeting.change(message)
            case messages.TrackFile() if not self.meeting.is_racing:
                self.meeting.chosen_track = replace(message, name=tidy_name(message.name))
            case _:
                self._hear_from(leader, message)

    def _drop(self, link: Link, why: str) -> None:
        if person := self.door.person_on(link):
            self._log(f"{person.name} was dropped, for {why}")
            self.door.people.remove(person)
        link.send(Goodbye(Why.DROPPED, f"It says that this game sent {why}."))
        link.flush(self._now_s)
        link.close()
        self._parting[link] = self._now_s

    def _part(self, link: Link, goodbye: Goodbye) -> None:
        if link not in self._parting:
            link.send(goodbye)
            self._parting[link] = self._now_s + PARTING_S

    def _see_strangers_off(self) -> None:
        now_s, members = self._now_s, {each.link for each in self.door.people}
        strangers = [each for each in self.listener.links.values() if each not in members]
        for newer, link in enumerate(reversed(strangers)):
            if newer >= MAX_STRANGERS or now_s > link.opened_s + online_rules().waits.answer_s:
                self._parting.setdefault(link, now_s)
        for link, until_s in list(self._parting.items()):
            if link.is_closed or now_s >= until_s or not link.unacknowledged_bytes:
                link.close()
                del self._parting[link]

    def _see_people_off(self) -> None:
        waits, race = online_rules().waits, self.meeting.race
        for person in list(self.door.people):
            silent_s = self._now_s - person.link.heard_s
            if person.is_here and silent_s <= waits.player_silence_s:
                continue
            person.link.close()
            is_kept = self.meeting.is_racing and person.seat is not None and silent_s < waits.seat_kept_s
            if person.track_sent is not None:
                self._log(f"{person.name} left" + ", and a rival has their bike" * is_kept)
                person.track_sent = None
            if not is_kept:
                self.door.people.remove(person)
        if race is not None:
            race.viewers = {link: each for link, each in race.viewers.items() if not link.is_closed}

    def _send_lobby(self) -> None:
        """When it has changed, and now and then for the pings, which also shows that the host is there."""
        meeting, leader, people = self.meeting, self.leader, self.door.people
        now = (
            leader,
            meeting.programme,
            meeting.track,
            meeting.is_racing,
            [(p.choice, p.is_here) for p in people],
        )
        if now == self._lobby and self._now_s < self._lobby_sent_s + LOBBY_EVERY_S:
            return
        self._lobby, self._lobby_sent_s = now, self._now_s
        members = tuple(
            Member(
                each.number, each.name, each.choice, round(each.link.ping_s * 1000) if each.is_here else None
            )
            for each in people
        )
        rest = (
            members,
            meeting.programme,
            meeting.is_racing,
            self.terms.players,
            meeting.cup_round,
            meeting.cup_table,
        )
        for person in self.door.present:
            person.link.allow(FROM_LEADER if person is leader else FROM_PLAYER)
            person.send_track(meeting.track)
            person.link.send(Lobby(person.number, leader.number if leader else None, *rest))
