"""A theme for a ride, from how high it is, how much it climbs, and its latitude."""

from typing import NamedTuple

import numpy as np

from components.track import Floats
from game.tracks.maps.rules import place_rules


class Setting(NamedTuple):
    theme: str
    snow_line_m: float | None = None  # above the sea


def setting_for(latitude: float | None, heights: Floats | None, built_share: float, has_sea: bool) -> Setting:
    """`heights` are above the sea. `built_share` is how much of the road is in a town."""
    rules = place_rules().climate
    polar = 46.0 if latitude is None else abs(latitude)
    is_dry = rules.dry_deg[0] < polar < rules.dry_deg[1]
    snow_line_m = float(np.interp(polar, *np.transpose(rules.snow_line_m)))
    if (
        heights is not None
        and heights.max() > rules.alpine_share * snow_line_m
        and np.ptp(heights) > rules.flat_rise_m
    ):
        return Setting("alpine", snow_line_m)
    if has_sea and polar < rules.riviera_below_deg:
        return Setting("coast/riviera")
    if is_dry:
        return Setting("desert")
    if built_share > rules.town_share:
        return Setting("forest/farmland")
    if heights is None:
        return Setting(
            "forest/farmland" if latitude is not None and polar < rules.fields_below_deg else "forest"
        )
    if np.ptp(heights) < rules.flat_rise_m:
        return Setting("forest/farmland")
    return Setting(
        "coast/riviera" if heights.min() < rules.shore_m and polar < rules.riviera_below_deg else "forest"
    )
