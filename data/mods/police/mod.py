"""Speed and violence draw the police. Fall or stop beside one, and you are busted."""

from functools import partial

from game.api import App, Phase

from . import chase, dispatch, looks
from .tuning import Tuning

REQUIRES_API = 2
AT_10_HZ, AT_2_HZ = 12, 60


def register(app: App) -> None:
    tuning = app.read("police.toml", Tuning)
    looks.add_art(app)
    app.on_race_start(dispatch.open_station)
    app.add_brain(partial(chase.think, tuning.chase))
    app.add_system(partial(dispatch.watch_speeds, tuning.heat), Phase.AI, every=AT_2_HZ)
    app.add_system(partial(dispatch.come_and_go, tuning), Phase.AI, every=AT_2_HZ)
    app.add_system(partial(chase.pursue, tuning), Phase.AI, every=AT_10_HZ)
    app.add_system(looks.flash, Phase.AI, every=AT_10_HZ)
    app.add_system(chase.hold, Phase.DRIVE)
    app.add_system(partial(dispatch.note_offences, tuning.heat), Phase.COMBAT)
    app.add_system(partial(chase.judge_falls, tuning.bust), Phase.COMBAT)
    app.on_draw(looks.draw)
