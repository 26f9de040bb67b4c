"""Why a join failed or a game ended, and what to try."""

from game.base.errors import MachineError
from game.net.addresses import Place
from game.net.door import build_in_words
from game.net.messages import Why

WORDS = {
    Why.NO_ANSWER: "no answer from {place}. {detail} Check the code or address, and that the host is "
    "running. A host behind a router must forward UDP port {port}, and its firewall must let that in.",
    Why.PASSWORD: "wrong password for {place}. Ask the host for it. Capitals count.",
    Why.GUESSES: "too many wrong passwords for {place}. Wait a minute, and try again.",
    Why.FULL: "the game at {place} is full. {detail} Try again when someone has left.",
    Why.VERSION: "the game at {place} is another version. {detail} You have {ours}. Install the same on "
    "both, with the same files in data/.",
    Why.MODS: "the game at {place} has other mods. {detail}",
    Why.IMPOSTOR: "the host at {place} is not the one that was there before, or that the code is for. "
    "Ask for a new join code.",
    Why.REMOVED: "the host has removed you from the game.",
    Why.DROPPED: "the host has dropped you. {detail}",
    Why.CLOSED: "the host has ended the game.",
    Why.VANISHED: "the host at {place} has stopped answering. If the fault is at your end, join again "
    "within a minute, and you get your bike back.",
    Why.GARBLED: "the host at {place} sent something that cannot be used: {detail}",
}


class NetError(MachineError):
    def __init__(self, why: Why, place: Place, detail: str = "") -> None:
        words = WORDS[why].format(place=place, port=place.port, detail=detail, ours=build_in_words())
        super().__init__(" ".join(words.split()))
        self.why = why
