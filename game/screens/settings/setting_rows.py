"""Menu rows that show and change one setting each."""

from collections.abc import Mapping
from typing import Any

from game.modes.players import chosen_bike, owned_bikes
from game.race.bikes import bike_spec
from game.saves.settings import choices
from game.saves.store import Store
from game.ui.rows import Picker, Row, Slider


def picker(
    store: Store, label: str, name: str, words: Mapping[Any, str] | None = None, hint: str = ""
) -> Row:
    """Without `words`, the choices are those in `data/`."""
    words = words or {choice: choice.upper() for choice in choices()[name]}
    return Picker(
        label, words, lambda: getattr(store.settings, name), lambda value: store.set(**{name: value}), hint
    )


def switch(store: Store, label: str, name: str, hint: str = "") -> Row:
    return picker(store, label, name, {False: "OFF", True: "ON"}, hint)


def counter(store: Store, label: str, name: str, counts: tuple[int, ...], hint: str = "") -> Row:
    return picker(store, label, name, {count: str(count) for count in counts}, hint)


def slider(
    store: Store,
    label: str,
    name: str,
    limits: tuple[float, float, float] = (0.0, 1.0, 0.05),
    hint: str = "",
) -> Row:
    return Slider(
        label, limits, lambda: getattr(store.settings, name), lambda value: store.set(**{name: value}), hint
    )


def bike_rows(store: Store) -> list[Row]:
    """None until the career has bought a second bike."""
    owned = {name: bike_spec(name).name.upper() for name in owned_bikes(store)}
    hint = "Outside the career, everyone rides the same bike, with no upgrades."
    row = Picker("BIKE", owned, lambda: chosen_bike(store), lambda bike: store.set(bike=bike), hint)
    return [row] if len(owned) > 1 else []


def combat_row(store: Store) -> Row:
    return switch(store, "COMBAT", "combat", "Whether anyone can kick.")


def difficulty_row(store: Store) -> Row:
    return picker(
        store, "DIFFICULTY", "difficulty", hint="How fast and how keen the rivals are. They never cheat."
    )


def handling_row(store: Store) -> Row:
    hint = "Arcade grips hard and forgives. Simulation has less than half the grip, and no traction control."
    return picker(store, "HANDLING", "handling", hint=hint)
