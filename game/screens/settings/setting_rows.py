"""Menu rows that show and change one setting each."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from game.race.bikes import bike_spec
from game.saves.settings import choices
from game.ui.rows import Picker, Row, Slider

if TYPE_CHECKING:
    from game.desktop.shell import Shell


def picker(
    shell: "Shell", label: str, name: str, words: Mapping[Any, str] | None = None, hint: str = ""
) -> Row:
    """Without `words`, the choices are those in `data/`."""
    words = words or {choice: choice.upper() for choice in choices()[name]}
    return Picker(
        label, words, lambda: getattr(shell.settings, name), lambda value: shell.set(**{name: value}), hint
    )


def switch(shell: "Shell", label: str, name: str, hint: str = "") -> Row:
    return picker(shell, label, name, {False: "OFF", True: "ON"}, hint)


def counter(shell: "Shell", label: str, name: str, counts: tuple[int, ...], hint: str = "") -> Row:
    return picker(shell, label, name, {count: str(count) for count in counts}, hint)


def slider(
    shell: "Shell",
    label: str,
    name: str,
    limits: tuple[float, float, float] = (0.0, 1.0, 0.05),
    hint: str = "",
) -> Row:
    return Slider(
        label, limits, lambda: getattr(shell.settings, name), lambda value: shell.set(**{name: value}), hint
    )


def bike_rows(shell: "Shell") -> list[Row]:
    """None until the career has bought a second bike."""
    owned = {name: bike_spec(name).name.upper() for name in shell.bikes}
    hint = "Outside the career, everyone rides the same bike, with no upgrades."
    row = Picker("BIKE", owned, lambda: shell.bike, lambda bike: shell.set(bike=bike), hint)
    return [row] if len(owned) > 1 else []


def combat_row(shell: "Shell") -> Row:
    return switch(shell, "COMBAT", "combat", "Whether anyone can kick.")


def difficulty_row(shell: "Shell") -> Row:
    return picker(
        shell, "DIFFICULTY", "difficulty", hint="How fast and how keen the rivals are. They never cheat."
    )


def handling_row(shell: "Shell") -> Row:
    hint = "Arcade grips hard and forgives. Simulation has less than half the grip, and no traction control."
    return picker(shell, "HANDLING", "handling", hint=hint)
