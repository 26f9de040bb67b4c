"""Giving an action another key or button."""

from dataclasses import replace

from components.controls import A, Action, Layout


def holder_of(layout: Layout[A], on_pad: bool, name: str) -> A | None:
    table = layout.buttons if on_pad else layout.keys
    return next((action for action, bound in table.items() if name in bound), None)


def rebind(
    layout: Layout[Action], action: Action, on_pad: bool, slot: int, name: str
) -> Layout[Action] | None:
    """An action that has the control already gets the replaced one. None if it would be left with none."""
    table = {each: list(bound) for each, bound in (layout.buttons if on_pad else layout.keys).items()}
    own = table.setdefault(action, [])
    replaced = own[slot : slot + 1]
    if (holder := holder_of(layout, on_pad, name)) is not None:
        at = table[holder].index(name)
        table[holder][at : at + 1] = replaced
    own[slot : slot + 1] = [name]
    if holder is not None and not table[holder]:
        return None
    bindings = {each: tuple(bound) for each, bound in table.items()}
    return replace(layout, buttons=bindings) if on_pad else replace(layout, keys=bindings)


def without_spare_key(layout: Layout[Action], action: Action) -> Layout[Action]:
    return replace(layout, keys=layout.keys | {action: layout.keys[action][:1]})
