import numpy as np
import pygame
import pytest

from components.bike import Bike
from components.effects import Particles
from components.theme import Theme
from components.view import ViewRules
from components.weather import DRY, RAIN, TIMES, USUAL, WEATHERS, Conditions, WeatherLooks
from game.base import tuning
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from game.mods.figures import check_theme
from systems.render.environment.weather import dressed
from tests.support import roads
from tests.support.desktop import needing_gl
from tests.support.ride import Ride

LOOKS = tuning.load("weather", WeatherLooks)
PRESETS = list(tuning.load("view", ViewRules).qualities)


@pytest.mark.parametrize("name", tuning.names("themes"))
def test_a_theme_is_itself_by_default_and_sound_in_any_weather(name):
    theme = tuning.load(f"themes/{name}", Theme)
    assert dressed(theme, Conditions(), LOOKS) is theme
    for weather in WEATHERS:
        for time in TIMES:
            check_theme(changed := dressed(theme, Conditions(weather, time), LOOKS))
            assert (changed.light.night, changed.sky.rain > 0) == (time == "night", weather == RAIN)
            assert changed.scatter == theme.scatter


def picture(studio, weather=DRY, time=USUAL, change=lambda ride: None):
    ride = Ride(roads.oval(), weather=weather, time=time).put(140, kmh=100)
    view = studio.show(ride.session, "helmet")
    view.hud.visible = False
    studio.run_until(24)
    change(ride)
    return pygame.surfarray.array3d(studio.picture()).astype(float), view.world


@pytest.mark.parametrize("preset", [PRESETS[0], pytest.param(PRESETS[-1], marks=pytest.mark.slow)])
def test_rain_greys_the_picture_and_throws_spray_and_a_headlight_lights_the_road(preset):
    def fall_off(ride):
        ride[Bike].ridden = False

    with needing_gl(headless_gpu()) as gpu:
        studio = Studio(gpu, (160, 90), preset)
        (dry, _), (wet, world) = picture(studio), picture(studio, RAIN)
        (lit, _), (unlit, _) = picture(studio, time="night"), picture(studio, time="night", change=fall_off)
        assert gpu.context.error == "GL_NO_ERROR"
    sky, road_ahead = np.s_[:, :15], np.s_[70:90, 47:56]
    assert np.ptp(wet[sky], axis=2).mean() < np.ptp(dry[sky], axis=2).mean()
    assert "spray" in world.single(Particles).alive
    assert lit[sky].mean() < 0.5 * dry[sky].mean()
    assert lit[road_ahead].mean() > 1.5 * unlit[road_ahead].mean()
