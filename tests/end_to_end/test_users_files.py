"""Roads, tracks and mods that the player brings, as the window meets them."""

import math
from dataclasses import replace

import numpy as np
import pygame
import pytest
from pyglm.glm import distance

from components.body import Body
from components.race import Progress, Race
from components.track import Track
from game.base import tuning
from game.screens.dialog import Dialog
from game.screens.map_offer import MapOffer
from game.screens.race.riding import RaceScreen
from game.screens.track_choice import TimeTrialChoice
from game.tracks.roads.figures import Importing
from tests.support import surveys
from tests.support.desktop import launched
from tests.support.hands import LOOP, Keys

pytestmark = pytest.mark.usefixtures("returning")

PUSH = """from game.api import App, Body, Phase


def push(world, dt):
    for _, body in world.query(Body):
        body.force.y += {force}


def register(app: App):
    open({witness!r}, "w").close()
    app.add_system(push, phase=Phase.DRIVE)
"""


def drop(game, path):
    pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=str(path)))
    return game.play()


def test_a_dropped_recording_is_raced_and_stays_in_the_menus(tmp_path, home):
    points = "".join(
        f'<trkpt lat="{45 + 0.0007 * math.sin(step / 10)}" lon="{7 + 0.001 * math.cos(step / 10)}"/>'
        for step in range(63)
    )
    (tmp_path / "my ride.gpx").write_text(f'<gpx version="1.1"><trk><trkseg>{points}</trkseg></trk></gpx>')
    (tmp_path / "notes.gpx").write_text("not a road")
    with launched() as game:
        assert "notes.gpx" in drop(game, tmp_path / "notes.gpx").reach(Dialog).screen.text
        player = Keys(game).choose("OK")
        drop(game, tmp_path / "my ride.gpx").reach(MapOffer)
        setup = player.choose("RACE IT NOW").game.reach(RaceScreen).race.session.setup
        assert setup.riders == 8 and setup.track.ribbon.length_m == pytest.approx(490, rel=0.03)
        assert "would end the race" in drop(game, tmp_path / "my ride.gpx").reads()
        assert player.choose("STAY").game.race.session.setup is setup
        drop(game, tmp_path / "notes.gpx")
        player.choose("LEAVE THE RACE").game.until(lambda: "WILL NOT LOAD" in game.reads())
        assert player.choose("OK").game.race.session.setup is setup  # a bad file costs the player nothing
        (home / "tracks/copied.gpx").write_bytes((tmp_path / "my ride.gpx").read_bytes())
        player.choose("LEAVE THE RACE", "RACE").go_to("TIME TRIAL").game.key("RETURN", True).play(1 / 30)
        assert "YOUR ROADS" in game.reads()  # which are read off the frame's thread
        game.reach(TimeTrialChoice)
        assert setup.track.name.upper() in game.reads() and "GOLD" in game.reads()
    assert len(list((home / "tracks").iterdir())) == 4


def test_a_dropped_tour_is_offered_in_legs(tmp_path, home, monkeypatch):
    load, short = tuning.load, replace(tuning.load("importing", Importing), leg_m=1000.0)
    monkeypatch.setattr(tuning, "load", lambda file, kind: short if kind is Importing else load(file, kind))
    (tmp_path / "tour.gpx").write_text(surveys.gpx(np.arange(0.0, 159_500.0, 100.0) + 0j))
    with launched() as game:
        assert "Leg 1 of 160" in drop(game, tmp_path / "tour.gpx").reach(Dialog).reads()
        assert "Leg 2 of 160 runs from 1 to 2 km" in Keys(game).choose("NEXT LEG").game.reads()
        Keys(game).choose("RACE THIS LEG").game.reach(MapOffer)
        track = Keys(game).choose("RACE IT NOW").game.reach(RaceScreen).race.session.setup.track
        assert track.name == "tour, km 1 to 2" and track.ribbon.length_m == pytest.approx(1000, rel=0.03)


def test_a_track_saved_in_mid_ride_reloads_and_a_mistake_shows_with_its_line(home):
    with launched() as game:
        player = Keys(game).choose("RACE", "TIME TRIAL").pick_track("loop").choose("START")
        player.ride(lambda: game[Progress].gates_earned > 8).press("pause")
        old, place = game.world, game[Body].position
        (home / "tracks/loop.toml").write_text(LOOP.replace("width", "widht"))
        game.until(lambda: "line 3" in game.reads())
        assert "Did you mean 'width'?" in game.reads() and game.world is old
        (home / "tracks/loop.toml").write_text(LOOP.replace("24", "18"))
        game.until(lambda: game.world is not old)
        assert game.world.single(Track).ribbon.road[0].sum() == pytest.approx(18)
        assert distance(game[Body].position, place) < 20 and not game.world.single(Race).sets_records
        assert "line 3" not in game.reads()


def test_a_broken_track_in_the_folder_says_what_is_wrong(home):
    (home / "tracks/zigzag.toml").write_text("format = 1\npoints = 3")
    with launched() as game:
        Keys(game).choose("RACE", "QUICK RACE").press("left").choose("WHAT IS WRONG WITH IT?")
        assert "zigzag.toml, line 2" in game.screen.text


def test_a_mod_runs_only_once_it_is_switched_on_and_its_faults_show_until_mended(home, tmp_path):
    mod, witness = home / "mods/lift.py", tmp_path / "it ran"
    mod.parent.mkdir()
    mod.write_text(PUSH.format(force="1.0", witness=str(witness)))
    with launched() as game:
        player = Keys(game).choose("RACE", "TIME TRIAL").pick_track("loop").choose("START")
        assert game.reach(RaceScreen).play(1).world.single(Race).sets_records
        player.press("pause").choose("LEAVE THE RACE").press("back", "back").choose("MODS")
        assert "your rights" in game.reads() and not witness.exists()
        player.choose("LIFT").press("back").choose("RACE", "TIME TRIAL", "START")
        assert not game.reach(RaceScreen).play(1).world.single(Race).sets_records and witness.exists()

        mod.write_text(PUSH.format(force="1 / 0", witness=str(witness)))
        tick = game.until(lambda: "line 6" in game.reads()).world.tick
        assert "lift.py" in game.reads().replace(" ", "") and game.play().world.tick > tick
        mod.write_text(PUSH.format(force="2.25", witness=str(witness)))
        game.until(lambda: "line 6" not in game.reads())


def test_a_track_dropped_on_the_title_may_have_a_mods_theme(tmp_path, home):
    (home / "mods").mkdir()
    (home / "mods/dunes.py").write_text("def register(app): app.add_theme('dropped', {}, based_on='desert')")
    (tmp_path / "loop.toml").write_text(f'theme = "dropped"\n{LOOP}')
    with launched() as game:
        game.store.set(mods=("dunes",))
        assert (
            drop(game, tmp_path / "loop.toml").reach(RaceScreen).race.session.setup.track.theme == "dropped"
        )
