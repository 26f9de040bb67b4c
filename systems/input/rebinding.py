"""Giving an action another key or button."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

K = TypeVar("K")
Table = Mapping[K, tuple[str, ...]]  # the controls of each action


def holder_of(table: Table[K], name: str) -> K | None:
    return next((action for action, bound in table.items() if name in bound), None)


def rebind(table: Table[K], action: K, slot: int, name: str) -> Table[K] | None:
    """An action that has the control already gets the replaced one. None if it would be left with none."""
    changed = {each: list(bound) for each, bound in table.items()}
    own = changed.setdefault(action, [])
    replaced = own[slot : slot + 1]
    if (holder := holder_of(table, name)) is not None:
        at = changed[holder].index(name)
        changed[holder][at : at + 1] = replaced
    own[slot : slot + 1] = [name]
    is_stranded = holder is not None and not changed[holder]
    return None if is_stranded else {each: tuple(bound) for each, bound in changed.items()}


def laid_over(stock: Table[K], own: Table[K]) -> dict[K, tuple[str, ...]]:
    """Where a default clashes with the player's own choice, theirs wins."""
    taken = {name for bound in own.values() for name in bound}
    left = {each: tuple(name for name in bound if name not in taken) for each, bound in stock.items()}
    return left | dict(own)


def clashes(stock: Table[K], own: Table[K]) -> list[tuple[K, str, K]]:
    """Each default that gives way in `laid_over`: its action, its control, and the action that keeps that."""
    defaults = ((action, name) for action, bound in stock.items() if action not in own for name in bound)
    return [
        (action, name, holder) for action, name in defaults if (holder := holder_of(own, name)) is not None
    ]


def with_extras(
    table: Table[K], own: Table[K], wishes: Mapping[K, Sequence[str]]
) -> dict[K, tuple[str, ...]]:
    """More actions, each on the player's choice or its first free wish. Those in `table` lose nothing."""
    taken, grown = {name for bound in table.values() for name in bound}, dict(table)
    for action in sorted(wishes, key=lambda each: each not in own):
        chosen = [name for name in own.get(action, ()) if name not in taken]
        grown[action] = tuple(chosen or [name for name in wishes[action] if name not in taken][:1])
        taken.update(grown[action])
    return grown
