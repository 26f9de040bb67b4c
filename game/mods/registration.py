"""What a mod's `register(app)` is given."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from components.art import Ball, Box, Hull, Mesh, ModWeapon, Rod, Slab
from components.combat import BUMP, HIT, KICK, PARRY
from components.controls import Action, Bindings, ModAction
from components.fight_rules import FightRules
from components.specs import BikeSpec
from components.theme import Theme
from game.base import tuning
from game.base.errors import did_you_mean
from game.base.limits import MAX_LAPS
from game.modes.mod_mode import Choice
from game.mods.additions import AddedMode, Registration
from game.mods.failures import ModError
from game.mods.figures import (
    Figures,
    changed,
    check_bike,
    check_strike,
    check_theme,
    read_figures,
    read_record,
)
from game.mods.hooks import Hooks, check_function
from game.mods.kinds import check_known, check_value
from game.mods.own_files import OwnFiles
from game.mods.parts import bytes_in, model_from
from game.mods.pen import short_line
from game.mods.sound_files import made_sound, read_sound
from game.mods.time_limit import excused
from systems.world import World

T = TypeVar("T")
MOST_ART_MB, MOST_COLUMNS, MOST_CHOICES = 24, 6, 100
LOOK_TABLES = ("light", "sky", "land", "horizon")  # the rest of a theme shapes the track as it is built


class App(Hooks):
    """What a mod adds to the race. It is for use in `register`, and not afterwards."""

    def __init__(self, name: str, folder: Path) -> None:
        self._files = OwnFiles(folder)
        super().__init__(Registration(files=self._files.used))
        self.name = name
        self.folder = folder  # where the mod's files are
        self._theme_figures: dict[str, dict[str, Any]] = {}

    def add_model(self, name: str, parts: Sequence[Box | Ball | Rod | Hull | Slab | Mesh]) -> None:
        """Add a model for a `Look`, a weapon or a track's scenery to name."""
        with excused():
            self._added.models[str(name)] = model_from(parts, self._files)
        self._check_weight()

    def add_sound(self, name: str, file: str) -> None:
        """Add a WAV or Ogg file of the mod's, for `play_sound`, a `Noise` or a weapon to name."""
        with excused():
            self._added.sounds[str(name)] = read_sound(self._files.find(file))
        self._check_weight()

    def make_sound(self, name: str, wave: Callable[[float], float], seconds: float) -> None:
        """Add a sound with no file. `wave(time_s)` is its value from -1 to 1, asked 12,000 times a second."""
        check_value("seconds", seconds, float)
        self._added.sounds[str(name)] = made_sound(name, check_function(wave, "a wave", "time_s"), seconds)
        self._check_weight()

    def add_weapon(
        self,
        name: str,
        figures: Figures | None = None,
        based_on: str = "bat",
        model: str | None = None,
        sound: str | None = None,
    ) -> None:
        """Add something to swing. `figures` are its changes, and `sound` is that of a hit."""
        strikes = tuning.load("fight", FightRules).strikes
        _check_name("weapon", name, [*strikes, PARRY, BUMP, HIT])
        check_known("weapon", based_on, [each for each in strikes if each != KICK])
        for what, wanted, known in ("model", model, self._added.models), ("sound", sound, self._added.sounds):
            if wanted is not None:
                check_known(what, wanted, known, f"Add it first, with app.add_{what}().")
        rule = changed(strikes[based_on], self._figures(figures or {}))
        check_strike(rule)
        self._added.weapons[name] = ModWeapon(rule, model, sound)

    def add_action(
        self, name: str, label: str = "", key: str | None = None, button: str | None = None
    ) -> None:
        """Add a control, which players can rebind. It gets the key and button that it asks for, if free."""
        _check_name("action", name, list(Action))
        spare = tuning.load("bindings", Bindings).spare
        wishes = [each and str(each).upper() for each in (key, button)]
        for what, wish in zip(("key", "button"), wishes, strict=True):
            if wish is not None and wish not in spare[f"{what}s"]:
                raise ModError(
                    f"the {what} {wish} is not a spare one. Those are {', '.join(spare[f'{what}s'])}"
                )
        self._added.actions[name] = ModAction(short_line(label or name.replace("_", " ")), *wishes)

    def add_mode(
        self,
        name: str,
        title: str,
        summary: str = "",
        options: Mapping[str, Sequence[Choice]] | None = None,
        laps: int | None = None,
        is_over: Callable[[World], object] | None = None,
        score: Callable[[World, int], float] | None = None,
        columns: Mapping[str, Callable[[World, int], object]] | None = None,
    ) -> Hooks:
        """Add a way to race. What is added to the `Hooks` that this returns runs in that mode alone."""
        _check_name("mode", name, ())
        check_value("laps", laps, int | None)
        columns = dict(columns or {})
        if not (1 <= (laps or 1) <= MAX_LAPS and len(columns) <= MOST_COLUMNS):
            raise ModError(f"a mode has from 1 to {MAX_LAPS} laps, and at most {MOST_COLUMNS} columns")
        self._added.modes[name] = mode = AddedMode(
            short_line(title),
            short_line(summary),
            {str(option): _choices(option, choices) for option, choices in (options or {}).items()},
            laps,
            is_over and check_function(is_over, "is_over", "world"),
            score and check_function(score, "a score", "world, bike"),
            {
                short_line(each): check_function(read, "a column", "world, bike")
                for each, read in columns.items()
            },
            Registration(),
        )
        return Hooks(mode.added)

    def read(self, file: str, kind: type[T]) -> T:
        """Read a TOML file in the mod's folder into a dataclass, with every key and type checked."""
        return read_record(self._note(file), kind)

    def add_bike(self, name: str, figures: Figures, based_on: str = "stock") -> None:
        """Add a bike for `give_bike` and `--bike`. `figures` are its changes: a dict or a TOML file."""
        base = self._record("bikes", based_on, BikeSpec)
        spec = changed(base, {"name": name, **self._figures(figures)})
        check_bike(spec)
        self._offer("bikes", name, spec)

    def add_theme(self, name: str, figures: Figures, based_on: str = "forest") -> None:
        """Add a theme for `use_theme` and for track files. `figures` are as for `add_bike`."""
        changes = self._figures(figures)
        theme = changed(self._record("themes", based_on, Theme), changes)
        check_theme(theme)
        self._offer("themes", name, theme)
        self._theme_figures[name] = changes

    def use_theme(self, name: str) -> None:
        """Show any track in a theme's light, sky, colours and horizon. Its hills and scenery stay."""
        theme = self._record("themes", name, Theme)
        whole = {table: asdict(getattr(theme, table)) for table in LOOK_TABLES}
        figures = self._theme_figures.get(name, whole)
        self._added.look = {table: figures[table] for table in LOOK_TABLES if table in figures}

    def _record(self, folder: str, name: str, kind: type[Any]) -> Any:
        if (own := self._added.records.get(f"{folder}/{name}")) is not None:
            return own
        if name not in (names := tuning.names(folder)):
            raise ModError(f"there is no {folder[:-1]} called {name!r}. {did_you_mean(name, names)}")
        return tuning.load(f"{folder}/{name}", kind)

    def _offer(self, folder: str, name: str, record: object) -> None:
        _check_name(folder[:-1], name, tuning.own_names(folder))
        self._added.records[f"{folder}/{name}"] = record

    def _figures(self, figures: Figures) -> dict[str, Any]:
        return read_figures(figures if isinstance(figures, Mapping) else self._note(figures), self.folder)

    def _note(self, file: str | Path) -> Path:
        """The file's path. It is noted as used, so that `mod pack` includes it."""
        if (path := self.folder / file).resolve().is_relative_to(self._files.folder):
            self._files.used.add(path.resolve())
        return path

    def _check_weight(self) -> None:
        added = self._added
        art_bytes = sum(map(bytes_in, added.models.values())) + sum(map(len, added.sounds.values()))
        if art_bytes > MOST_ART_MB * 2**20:
            raise ModError(
                f"its meshes, textures and sounds unpack to more than the limit of {MOST_ART_MB} MB"
            )


def close(app: App) -> Registration:
    added = app._added
    for each in added, *(mode.added for mode in added.modes.values()):
        each.is_open = False
    return added


def _check_name(what: str, name: str, taken: Sequence[str]) -> None:
    if not (isinstance(name, str) and re.fullmatch(r"[\w-]{1,200}", name)) or name != name.lower():
        raise ModError(f"{name!r} cannot be a {what}'s name: use lower-case letters, digits, - and _")
    if name in taken:
        raise ModError(f"the game has a {what} called {name!r}. Give yours another name")


def _choices(option: str, choices: Sequence[Choice]) -> tuple[Choice, ...]:
    if not (isinstance(choices, list | tuple | range) and 0 < len(choices) <= MOST_CHOICES):
        raise ModError(
            f"the option {option!r} needs a list of 1 to {MOST_CHOICES} choices. The first is the default"
        )
    for choice in choices:
        check_value(f"a choice for {option!r}", choice, Choice)
    return tuple(choices)
