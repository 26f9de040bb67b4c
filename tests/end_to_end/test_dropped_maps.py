"""Maps and height tiles, dropped on the window together or one after another."""

import pytest

from game.screens.dialog import Dialog
from game.screens.loading import Loading
from game.screens.map_offer import MapOffer
from game.screens.race.riding import RaceScreen
from game.screens.road_choice import RoadChoice
from game.ui import clipboard
from tests.support import maps
from tests.support.desktop import launched
from tests.support.hands import Keys, Pad

pytestmark = pytest.mark.usefixtures("returning")


@pytest.fixture
def files(tmp_path):
    (tmp_path / "N46E008.hgt").write_bytes(maps.tile(lambda lon, lat: 500 + 4000 * (lat - 46)))
    return *maps.ride_and_town(tmp_path), tmp_path / "N46E008.hgt"


def drop(game, *paths):
    return maps.drop(game, *paths).until(lambda: not game.is_on(Loading))


def the_import(home, name):
    (path,) = (path for path in (home / "tracks").iterdir() if path.read_text().startswith("# Imported"))
    assert path.name == name
    return path.read_text()


def test_a_ride_a_map_and_a_tile_dropped_together_are_raced(files, home):
    with launched() as game:
        assert drop(game, *files[::-1]).is_on(RaceScreen)
    assert "OpenStreetMap" in (text := the_import(home, "ride.toml")) and "from the tiles" in text


def test_a_bare_ride_offers_its_link_and_waits_for_its_tile_and_map(files, home, monkeypatch):
    (ride, town, tile), copied = files, []
    monkeypatch.setattr(clipboard, "copy", copied.append)
    with launched() as game:
        assert "N46E008.hgt" in drop(game, ride).reads()
        player = Keys(game).choose("COPY THE LINK")
        assert "api/map?bbox=8.38" in copied[0]
        elsewhere = maps.town(origin=(7.0, 45.0)).save(town.with_name("map"))
        assert "misses the road" in drop(game, elsewhere).screen.text
        assert player.choose("OK").game.is_on(MapOffer) and "DROPPED" in drop(game, tile).reads()
        assert drop(game, town).is_on(RaceScreen) and len(game.stack.screens) == 2
    assert "OpenStreetMap" in (text := the_import(home, "ride.toml")) and "from the tiles" in text


def test_a_map_alone_lists_its_roads(files, home):
    _, town, tile = files
    with launched() as game:
        assert "one map at a time" in drop(game, town, maps.town().save(town.with_name("b.osm"))).screen.text
        assert drop(Keys(game).choose("OK").game, tile).is_on(Dialog)
        assert drop(Keys(game).choose("OK").game, town).is_on(RoadChoice) and game.focus == "RINGSTRASSE"
        player = Pad(game).press("next")
        assert game.screen.menu.rows[0].label == "B 7" and "WITH ITS REAL HILLS" in game.reads()
        track = player.choose("B 7").game.reach(RaceScreen).race.session.setup.track
        assert track.name == "B 7" and track.ribbon.length_m == pytest.approx(903, rel=0.04)
    assert "from the tiles" in the_import(home, "b-7.toml")
