"""Every mode, by the name under which a replay keeps it."""

from typing import Any

import msgspec

from game.base.errors import UserError
from game.modes.career import CareerRace
from game.modes.cup import CupRound
from game.modes.lesson import Lesson
from game.modes.mod_mode import ModMode
from game.modes.mode import Mode
from game.modes.quick import QuickRace
from game.modes.road_test import RoadTest
from game.modes.run import RunStage
from game.modes.stage import Stage
from game.modes.time_trial import TimeTrial

MODES: dict[str, type[Mode]] = {
    "race": Mode,
    "quick": QuickRace,
    "cup": CupRound,
    "trial": TimeTrial,
    "stage": Stage,
    "lesson": Lesson,
    "career": CareerRace,
    "run": RunStage,
    "mod": ModMode,
    "test ride": RoadTest,
}


def pack_mode(mode: Mode) -> tuple[str, dict[str, Any]]:
    return {kind: name for name, kind in MODES.items()}[type(mode)], msgspec.to_builtins(mode)


def unpack_mode(name: str, options: dict[str, Any]) -> Mode:
    if name not in MODES:
        raise UserError(f"this version of Rampage has no mode called {name!r:.60}")
    return msgspec.convert(options, MODES[name])
