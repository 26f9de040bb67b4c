"""Bikes and liveries, each with the words for it in a picker."""

from collections.abc import Iterable

from components.view import ViewRules
from game.base import tuning
from game.career.rules import career_rules
from game.race.bikes import bike_spec


def bike_choices(names: Iterable[str]) -> dict[str, str]:
    return {name: bike_spec(name).name.upper() for name in names}


def livery_choices() -> dict[int, str]:
    paints = tuning.load("view", ViewRules).liveries
    return {livery: f"NO. {paints[livery % len(paints)].number}" for livery in career_rules().liveries}
