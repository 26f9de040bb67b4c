"""Failures that are reported as one plain message."""

import difflib
from collections.abc import Iterable


class UserError(Exception):
    """The user can put this right. The message says where and why."""

    status = 2


class MachineError(UserError):
    """The input was fine, but this machine lacks something."""

    status = 1


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, or failing that all of them."""
    known = sorted(choices)
    near = difflib.get_close_matches(word.lower(), known, n=1)
    return f"Did you mean '{near[0]}'?" if near else f"Choose from: {', '.join(known)}."
