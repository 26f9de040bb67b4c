"""Cars and trucks in both directions. A near miss gives boost."""

from functools import partial

from game.api import App, Phase

from . import driving, flow, near_misses
from .models import BRAKING, MODELS, with_brake_lights
from .sounds import add_sounds, rev
from .tuning import Tuning

AT_10_HZ, AT_5_HZ, AT_2_HZ = 12, 24, 60


def register(app: App) -> None:
    tuning = app.read("traffic.toml", Tuning)
    for name, parts in MODELS.items():
        app.add_model(name, parts)
        app.add_model(name + BRAKING, with_brake_lights(parts))
    add_sounds(app)
    app.on_race_start(partial(flow.survey, tuning))
    app.on_race_start(near_misses.hand_out)
    app.add_system(partial(flow.come_and_go, tuning), Phase.AI, every=AT_2_HZ)
    app.add_system(partial(driving.drive, tuning), Phase.AI, every=AT_10_HZ)
    app.add_system(rev, Phase.AI, every=AT_5_HZ)
    app.add_system(partial(near_misses.reward, tuning.near_miss), Phase.COMBAT)
    app.on_draw(near_misses.draw)
