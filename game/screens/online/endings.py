"""Telling the player why a join failed or a game ended."""

from collections.abc import Callable

from game.desktop.stack import ScreenStack
from game.net.failures import NetError
from game.net.messages import Why
from game.screens.dialog import Dialog

TITLES = {
    Why.NO_ANSWER: "NO ANSWER",
    Why.PASSWORD: "WRONG PASSWORD",
    Why.GUESSES: "TOO MANY TRIES",
    Why.FULL: "THE GAME IS FULL",
    Why.VERSION: "ANOTHER VERSION",
    Why.MODS: "THE MODS DIFFER",
    Why.IMPOSTOR: "NOT THE SAME HOST",
    Why.REMOVED: "YOU WERE REMOVED",
    Why.DROPPED: "YOU WERE DROPPED",
    Why.CLOSED: "THE GAME HAS ENDED",
    Why.VANISHED: "CONNECTION LOST",
    Why.GARBLED: "THE GAME CANNOT GO ON",
}
RETRIES = dict.fromkeys((Why.NO_ANSWER, Why.PASSWORD, Why.GUESSES, Why.FULL), "TRY AGAIN")
RETRIES |= dict.fromkeys((Why.VANISHED, Why.DROPPED), "JOIN AGAIN")


def as_sentence(error: Exception) -> str:
    """Add the capital and the full stop, which errors lack because they are worded for a terminal."""
    words = str(error)
    return words[:1].upper() + words[1:] + "." * (not words.endswith("."))


def ending_dialog(stack: ScreenStack, ending: NetError, retry: Callable[[], object] | None) -> Dialog:
    title, text = TITLES.get(ending.why, "THE GAME HAS ENDED"), as_sentence(ending)
    if retry is None or ending.why not in RETRIES:
        return Dialog(stack, title, text)
    return Dialog(stack, title, text, ((RETRIES[ending.why], retry), ("CANCEL", None)))
