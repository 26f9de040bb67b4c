"""A theme for a ride, from how high it is, how much it climbs, and its latitude."""

from typing import NamedTuple

import numpy as np

from components.track import Floats
from game.tracks.maps.rules import place_rules


class ThemeChoice(NamedTuple):
    theme: str
    snow_line_m: float | None = None  # above the sea


def choose_theme(
    latitude: float | None, heights: Floats | None, built_share: float, has_sea: bool
) -> ThemeChoice:
    """`heights` are above the sea. `built_share` is how much of the road is in a town."""
    rules = place_rules().climate
    latitude_deg = 46.0 if latitude is None else abs(latitude)  # north or south
    is_dry = rules.dry_deg[0] < latitude_deg < rules.dry_deg[1]
    snow_line_m = float(np.interp(latitude_deg, *np.transpose(rules.snow_line_m)))
    if (
        heights is not None
        and heights.max() > rules.alpine_share * snow_line_m
        and np.ptp(heights) > rules.flat_rise_m
    ):
        return ThemeChoice("alpine", snow_line_m)
    if has_sea and latitude_deg < rules.riviera_below_deg:
        return ThemeChoice("coast/riviera")
    if is_dry:
        return ThemeChoice("desert")
    if built_share > rules.town_share:
        return ThemeChoice("forest/farmland")
    if heights is None:
        return ThemeChoice(
            "forest/farmland" if latitude is not None and latitude_deg < rules.fields_below_deg else "forest"
        )
    if np.ptp(heights) < rules.flat_rise_m:
        return ThemeChoice("forest/farmland")
    return ThemeChoice(
        "coast/riviera"
        if heights.min() < rules.shore_m and latitude_deg < rules.riviera_below_deg
        else "forest"
    )
