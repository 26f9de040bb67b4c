"""The weather and the time of day. `data/weather.toml` explains each figure of their look."""

from dataclasses import dataclass

from components.roles import Role, component
from components.theme import Colour, Light

DRY, RAIN = WEATHERS = "dry", "rain"
USUAL = "usual"  # the time of day that the track's theme has
TIMES = "dawn", "noon", "dusk", "night"


@component(Role.STATE)
class Conditions:
    weather: str = DRY
    time: str = USUAL

    @property
    def is_wet(self) -> bool:
        return self.weather == RAIN


@dataclass(frozen=True, slots=True)
class TimeOfDay:
    light: Light
    zenith: Colour
    haze: Colour
    glow: Colour
    cloud: Colour
    water: float = 1.0


@dataclass(frozen=True, slots=True)
class RainLook:
    wetness: float
    sun_left: float
    sun_to_shade: float
    greying: float
    grey: Colour
    gloom: float
    cloud_cover: float
    haze_m: float


@component(Role.VIEW, frozen=True)
class WeatherLooks:
    rain: RainLook
    times: dict[str, TimeOfDay]
