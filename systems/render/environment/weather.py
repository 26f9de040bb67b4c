"""A theme as it looks at another time of day, or in rain."""

from dataclasses import replace

import numpy as np

from components.theme import Colour, Theme
from components.track import Floats
from components.weather import Conditions, RainLook, TimeOfDay, WeatherLooks


def dressed(theme: Theme, conditions: Conditions, looks: WeatherLooks) -> Theme:
    time = looks.times.get(conditions.time)
    if time is not None and not (time.light.night and theme.light.night):  # a place's own night is better
        theme = _at(theme, time)
    return _in_rain(theme, looks.rain) if conditions.is_wet else theme


def _at(theme: Theme, time: TimeOfDay) -> Theme:
    sky = replace(theme.sky, zenith=time.zenith, haze=time.haze, glow=time.glow, cloud=time.cloud)
    land = replace(theme.land, wetness=0.0, water=_colour(np.multiply(theme.land.water, time.water)))
    return replace(theme, light=time.light, sky=sky, land=land)


def _in_rain(theme: Theme, rain: RainLook) -> Theme:
    light, sky = theme.light, theme.sky
    # Lamps colour a night sky, and they do so the more through cloud.
    greying = rain.greying * (0.4 if light.night else 1.0)

    def greyed(colour: Colour, brightness: float = 1.0 - rain.gloom) -> Colour:
        grey = np.multiply(rain.grey, np.mean(colour) / np.mean(rain.grey))
        return _colour((colour + (grey - colour) * greying) * brightness)

    haze = greyed(sky.haze)
    return replace(
        theme,
        light=replace(
            light,
            sun=greyed(light.sun, 1.0),
            sun_strength=light.sun_strength * rain.sun_left,
            shade=greyed(light.shade, 1.0 + rain.sun_to_shade * light.sun_strength / 2),
            bounce=greyed(light.bounce, 1.0),
        ),
        sky=replace(
            sky,
            zenith=greyed(sky.zenith),
            haze=haze,
            glow=greyed(sky.glow, 0.85 - rain.gloom / 2),
            cloud=greyed(haze, 1.0),
            cloud_cover=max(sky.cloud_cover, rain.cloud_cover),
            haze_m=min(sky.haze_m, rain.haze_m),
            rain=1.0,
        ),
        land=replace(theme.land, wetness=rain.wetness, water=greyed(theme.land.water)),
    )


def _colour(values: Floats) -> Colour:
    red, green, blue = values.clip(0, 255).round().astype(int).tolist()
    return red, green, blue
