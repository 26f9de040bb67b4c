"""The weather and the time of day. `data/weather.toml` explains each figure of their look."""

from components.roles import Role, component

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
