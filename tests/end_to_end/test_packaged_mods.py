"""A mod's zip file, from the drop to the results."""

import shutil
from pathlib import Path

import pytest

from components.combat import Weapon
from components.race import Rider
from game.cli import main
from game.screens.dialog import Dialog
from game.screens.race.results import Results
from game.screens.race.riding import RaceScreen
from tests.end_to_end.test_users_files import drop
from tests.support.desktop import launched
from tests.support.hands import LOOP, Keys
from tests.support.modding import save

pytestmark = pytest.mark.usefixtures("returning")

FISHING = """
    def cast(world, dt):
        for press in world.events(Pressed):
            give_weapon(world, press.bike, "fish")
            friend = spawn_rider(world, "Angler", 60, racing=False)
            world.spawn(Attached(friend, "head"), Look("fish"), Noise("slap"))
            play_sound(world, "slap")
    def fish(world, bike):
        return int(world.get(bike, Weapon).name == "fish")
    def register(app):
        app.add_model("fish", [Mesh("haddock.obj")])
        app.add_sound("slap", "slap.wav")
        app.add_weapon("fish", model="fish")
        app.add_bike("trawler", {"name": "Trawler"})
        app.add_action("cast", "Cast a line", key="G")
        over = lambda world: world.single(Race).clock_s > option(world, "seconds")
        options, columns = {"seconds": [60, 2]}, {"Haul": fish}
        mode = app.add_mode("fishing", "Fishing", "", options, 9, over, fish, columns)
        mode.add_system(cast, Phase.DRIVE)
        mode.on_draw(lambda world, pen: pen.text(f"{pen.control('cast')} CASTS", 400, 100))
"""


@pytest.fixture
def zipped(tmp_path):
    shutil.copytree(Path(__file__).resolve().parents[2] / "docs/examples", folder := tmp_path / "angling")
    save(folder / "mod.py", FISHING)
    save(folder / "tracks/pond.toml", LOOP.replace("Loop", "Pond"))
    assert main(["mod", "pack", str(folder), "-o", str(tmp_path / "gift.zip")]) == 0
    shutil.rmtree(folder)
    return tmp_path / "gift.zip"


def test_a_dropped_mod_is_switched_on_rebound_and_played_to_its_results(zipped, saved):
    with launched(scenes=True) as game:
        assert "your rights" in drop(game, zipped).reach(Dialog).screen.text
        player = Keys(game).choose("OK")
        assert not game.store.settings.mods
        player.choose("MODS", "ANGLING").press("back").choose("OPTIONS")
        while not any(row.label == "KEYS AND BUTTONS" for row in game.screen.menu.rows):
            player.press("next")
        player.choose("KEYS AND BUTTONS", "CAST A LINE").game.tap("H")
        player.press("back", "back").choose("RACE", "FISHING")
        game.until(lambda: "MODS: ANGLING" in game.reads())
        player.pick_track("pond").go_to("SECONDS").press("right").go_to("BIKE").press("right")
        assert "TRAWLER" in game.reads()
        player.choose("START").game.reach(RaceScreen).play(3.2)
        assert "H CASTS" in game.reads()
        assert game.tap("G")[Weapon].name != "fish" and game.tap("H")[Weapon].name == "fish"
        assert "Angler" in [rider.name for _, rider in game.world.query(Rider)] and game.look()
        words = game.reach(Results).play(1).reads()
        assert ("HAUL" in words, "SCORE" in words, "ANGLER" in words) == (True, True, False)
        assert not game.race.session.mods.failures
    assert saved()["settings"]["mods"] == ["angling"]


def test_a_mods_failure_in_the_window_is_logged(home):
    save(home / "mods/bad.py", "def register(app): app.add_system(lambda world, dt: 1 / 0, Phase.AI)")
    with launched() as game:
        game.store.set(mods=("bad",))
        Keys(game).choose("RACE", "TIME TRIAL").pick_track("loop").choose("START")
        game.reach(RaceScreen).play(1)
    assert all("ZeroDivisionError" in log.read_text() for log in (home / "logs").iterdir())
    assert any((home / "logs").iterdir())
