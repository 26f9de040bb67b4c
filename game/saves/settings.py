"""The player's choices. The profile keeps only those that they have changed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from components.controls import MOD_PREFIX, Action, Bindings, Feel, Layout, ModAction
from components.rival_rules import RivalRules
from components.sound import SoundRules
from components.view import ViewRules
from components.weather import DRY, TIMES, USUAL, WEATHERS
from game.base import tuning
from game.base.limits import MAX_LAPS, MAX_RIDERS
from systems.input.rebinding import Table, clashes, laid_over, with_extras

MAX_NAME = 32
Share = Annotated[float, Meta(ge=0.0, le=1.0)]
ActionName = Annotated[str, Meta(pattern=f"^({'|'.join(Action)}|{re.escape(MOD_PREFIX)}.+)$")]
Bound = dict[ActionName, Annotated[tuple[str, ...], Meta(min_length=1, max_length=4)]]
HALVES = ("left_keys", "right_keys")


class Clash(NamedTuple):
    """A default control that gave way, as the player had chosen it for something else."""

    setting: str
    action: str
    control: str
    holder: str


class Settings(Struct, frozen=True, kw_only=True):
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    # Riding.
    auto_throttle: bool = False
    brake_assist: bool = True
    closing_assist: bool = True
    dead_zone: Annotated[float, Meta(ge=0.0, le=0.5)]
    rumble: bool
    keys: Bound = {}
    buttons: Bound = {}
    left_keys: Bound = {}  # for two players on one keyboard
    right_keys: Bound = {}
    # Sound.
    master: Share
    engine: Share
    effects: Share
    music: Share
    # Display.
    quality: str = "auto"
    measured_quality: dict[str, str] = {}  # what "auto" came to, by graphics card and screen
    render_scale: Literal["auto", 50, 60, 70, 85, 100] = "auto"  # percent
    fullscreen: bool = False
    vsync: bool = True
    frame_cap: Annotated[int, Meta(ge=20, le=1000)] = 240
    units: Literal["km/h", "mph"] = "km/h"
    hud_scale: Annotated[float, Meta(ge=0.7, le=1.25)] = 1.0
    camera: str = "chase"
    shake: bool = True
    roll: bool = True
    blur: bool = True
    zoom: bool = True
    # The last race that was set up.
    track: str = ""
    laps: Annotated[int, Meta(ge=1, le=MAX_LAPS)] = 2
    trial_laps: Annotated[int, Meta(ge=1, le=MAX_LAPS)] = 3
    riders: Annotated[int, Meta(ge=1, le=MAX_RIDERS)] = 8
    difficulty: str = "normal"
    handling: str = "arcade"
    weather: str = DRY
    time: str = USUAL
    combat: bool = True
    traffic: bool = False
    police: bool = False
    career_traffic: bool = True
    bike: str = "stock"
    mods: tuple[str, ...] = ()
    mode_options: dict[str, bool | int | float | str] = {}  # of mods' modes, by "mode.option"

    @property
    def miles(self) -> bool:
        return self.units == "mph"

    @property
    def bindings(self) -> Bindings:
        return self.bindings_with({})

    def bindings_with(self, mod_actions: Mapping[str, ModAction]) -> Bindings:
        stock = tuning.load("bindings", Bindings)
        extras = {MOD_PREFIX + name: each for name, each in mod_actions.items()}

        def table(usual: Table[str], own: Bound, setting: str, wish: str) -> dict[str, tuple[str, ...]]:
            wishes = {
                name: [*filter(None, [getattr(each, wish)]), *stock.spare[setting]]
                for name, each in extras.items()
            }
            return with_extras(laid_over(usual, _ours(own)), own, wishes)

        keys = table(stock.riding.keys, self.keys, "keys", "key")
        buttons = table(stock.riding.buttons, self.buttons, "buttons", "button")
        own = self.left_keys, self.right_keys
        shared = with_extras(
            laid_over(_joined(stock.keyboard_halves), _joined([_ours(each) for each in own])),
            _joined(own),
            {(half, name): stock.spare[half] for half in HALVES for name in extras},
        )
        halves = tuple(
            {does: bound for (each, does), bound in shared.items() if each == half} for half in HALVES
        )
        return replace(stock, riding=Layout(keys, buttons), keyboard_halves=halves)

    @property
    def clashes(self) -> list[Clash]:
        stock = tuning.load("bindings", Bindings)
        shared = clashes(
            _joined(stock.keyboard_halves), _joined((_ours(self.left_keys), _ours(self.right_keys)))
        )
        return [
            *(Clash("keys", *each) for each in clashes(stock.riding.keys, _ours(self.keys))),
            *(Clash("buttons", *each) for each in clashes(stock.riding.buttons, _ours(self.buttons))),
            *(Clash(half, action, control, holder) for (half, action), control, (_, holder) in shared),
        ]


def _ours(table: Bound) -> Bound:
    return {action: bound for action, bound in table.items() if not action.startswith(MOD_PREFIX)}


def _joined(halves: Sequence[Table[str]]) -> Table[tuple[str, str]]:
    """As one table, since they are on one keyboard."""
    return {
        (half, does): bound
        for half, table in zip(HALVES, halves, strict=True)
        for does, bound in table.items()
    }


def choices() -> dict[str, list[str]]:
    """For the settings whose choices come from `data/`."""
    view = tuning.load("view", ViewRules)
    return {
        "quality": ["auto", *view.qualities],
        "camera": list(view.player_cameras),
        "difficulty": list(tuning.load("rivals", RivalRules).difficulties),
        "handling": tuning.names("handling"),
        "weather": list(WEATHERS),
        "time": [USUAL, *TIMES],
    }


def settings_from(saved: Mapping[str, Any]) -> tuple[Settings, list[str]]:
    """With the names of any that made no sense. Those get their defaults, and cost the others nothing."""
    values = msgspec.to_builtins(tuning.load("sound", SoundRules).defaults)
    values["dead_zone"] = tuning.load("feel", Feel).stick_dead_zone
    allowed, refused = choices(), []
    for name, value in saved.items():
        try:
            msgspec.convert(values | {name: value}, Settings)
            fits = value in allowed.get(name, [value])
        except msgspec.ValidationError:
            fits = False
        if fits:
            values[name] = value
        else:
            refused.append(name)
    return msgspec.convert(values, Settings), refused
