"""A track with a mod's theme works wherever a track can be named."""

import json
from contextlib import closing
from unittest import mock

import pytest

from game.base import tuning
from game.base.errors import MachineError
from game.cli import main
from game.mods import offer_figures
from game.session.headless.medals import Medals, Ride
from game.tracks.catalogue import preview
from tests.support.hands import LOOP


@pytest.fixture(autouse=True)
def evening(home, monkeypatch):
    monkeypatch.setattr(tuning, "_offered", {})
    for folder in "mods", "tracks":
        (home / folder).mkdir(parents=True)
    (home / "mods/dusk.py").write_text('def register(app):\n    app.add_theme("dusk", {})\n')
    (home / "tracks/evening.toml").write_text(f'theme = "dusk"\n{LOOP}')


@pytest.mark.slow
def test_it_gets_medal_times_which_are_kept_for_the_next_launch(home):
    offer_figures(["dusk"])
    wanted = "evening", Ride(preview("evening").revision, "stock", "arcade")
    with closing(Medals()) as medals:
        assert medals.times(*wanted) is None
        medals._riding[1].wait(120)
        times = medals.times(*wanted)
    assert list(times) == ["gold", "silver", "bronze"]
    assert Medals().times(*wanted, work_out=False) == times

    [cache] = (home / "cache").iterdir()
    for unusable in json.dumps({"format": 2, "times": times}), json.dumps(times), "{":
        cache.write_text(unusable)
        assert Medals().times(*wanted, work_out=False) is None


def test_it_is_listed_and_checked_once_its_mod_is_named(capsys, tmp_path):
    check = ["track", "check", "evening", "-o", str(tmp_path / "map.png")]
    assert main(check) == 2
    assert "unknown theme 'dusk'" in capsys.readouterr().err
    assert main([*check, "--mod", "dusk"]) == 0
    tuning._offered.clear()
    assert main(["track", "list", "--mod", "dusk"]) == 0
    assert "evening " in capsys.readouterr().out


@pytest.mark.parametrize("file", ["profile.json", "profile.backup.json"])
def test_race_loads_it_with_the_mods_that_are_on_in_the_options(file, home, capsys):
    (home / file).write_text(json.dumps({"format": 2, "settings": {"mods": ["dusk"]}}))
    with mock.patch("game.commands.race.open_game", side_effect=MachineError("as far as the window")):
        main(["race", "evening"])
    assert "as far as the window" in capsys.readouterr().err


def test_an_incident_on_it_opens_with_the_mods_that_are_on_in_the_options(home):
    (home / "profile.json").write_text(json.dumps({"format": 2, "settings": {"mods": ["dusk"]}}))
    with mock.patch("game.commands.watch.inspect_incident", lambda path: preview("evening")):
        assert main(["replay", "incident.json"]) == 0
