"""Menu rows that show and change one setting each."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from game.modes.players import chosen_bike, owned_bikes
from game.saves.settings import choices
from game.saves.store import Store
from game.screens.bike_choices import bike_choices
from game.ui.rows import Picker, Row, Slider


class SettingRows:
    def __init__(self, store: Store, mods_bikes: Sequence[str] = ()) -> None:
        self._store, self._mods_bikes = store, mods_bikes

    def picker(self, label: str, name: str, words: Mapping[Any, str] | None = None, hint: str = "") -> Row:
        """Without `words`, the choices are those in `data/`."""
        words = words or {choice: choice.upper() for choice in choices()[name]}
        return Picker(label, words, *self._accessors(name), hint)

    def switch(self, label: str, name: str, hint: str = "") -> Row:
        return self.picker(label, name, {False: "OFF", True: "ON"}, hint)

    def counter(self, label: str, name: str, counts: tuple[int, ...]) -> Row:
        return self.picker(label, name, {count: str(count) for count in counts})

    def slider(self, label: str, name: str, limits: tuple[float, float, float], hint: str = "") -> Row:
        return Slider(label, limits, *self._accessors(name), hint)

    def bikes(self) -> list[Row]:
        """No row until the career has bought a second bike, or a mod has added one."""
        store, hint = self._store, "Outside the career, everyone rides the same bike, with no upgrades."
        owned = bike_choices((*owned_bikes(store), *self._mods_bikes))
        row = Picker("BIKE", owned, lambda: chosen_bike(store), lambda bike: store.set(bike=bike), hint)
        return [row] if len(owned) > 1 else []

    def police(self) -> Row:
        return self.switch("POLICE", "police", "Speed and violence draw them. Do not fall beside one.")

    def traffic(self) -> Row:
        return self.switch(
            "TRAFFIC", "traffic", "Cars and trucks, in both directions. A near miss gives boost."
        )

    def combat(self) -> Row:
        return self.switch("COMBAT", "combat", "Whether anyone can kick, swing or guard.")

    def difficulty(self) -> Row:
        hint = "How fast and how keen the rivals are. They never cheat."
        return self.picker("DIFFICULTY", "difficulty", hint=hint)

    def handling(self) -> Row:
        hint = "Arcade grips hard and forgives. Simulation has under half the grip, and no traction control."
        return self.picker("HANDLING", "handling", hint=hint)

    def conditions(self) -> list[Row]:
        return [
            self.picker("WEATHER", "weather", hint="Rain takes grip, and has records of its own."),
            self.picker("TIME OF DAY", "time", hint="It changes the light, and nothing else."),
        ]

    def _accessors(self, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
        return lambda: getattr(self._store.settings, name), lambda value: self._store.set(**{name: value})
