"""A release's replays show what happened. The expected values were noted from the races as they ran."""

import pytest

from game import api
from game.api import Bike, Body, Look, Progress, Prop, Rider, length
from game.cli import main
from tests.released import doors
from tests.released.releases import cut_to, for_each, read

each_replay = for_each("name", lambda release: read(release, "expected/replays"))
NAMING_RIDERS = ("bike", "victim", "takedown_by")


@pytest.fixture
def expected(release, name):
    return read(release, "expected/replays")[name]


@pytest.fixture
def path(home, name):
    return home / "replays" / name


@each_replay
def test_it_has_its_header_and_its_mods_art(path, expected):
    film = doors.Playback(path)
    assert cut_to(film.header, expected["header"]) == expected["header"]
    assert doors.models(film.world) == expected["models"]
    assert doors.zenith(film.world) == expected["zenith"]


@each_replay
def test_riders_and_props_are_where_they_were(path, expected):
    film = doors.Playback(path)
    for time_s, moment in expected["moments"].items():
        film.seek(float(time_s))
        riders = {rider.name: rest for _, rider, *rest in film.world.query(Rider, Body, Progress, Bike)}
        assert riders.keys() == moment["riders"].keys()
        for name, (body, progress, bike) in riders.items():
            then = moment["riders"][name]
            assert list(body.position) == pytest.approx(then["position"], abs=0.002)
            assert length(body.velocity) == pytest.approx(then["speed_mps"], abs=0.03)
            assert (progress.place, progress.lap, bike.ridden) == (then["place"], then["lap"], then["ridden"])
        props = [[look.model, at.distance_m, at.lateral_m] for _, look, at in film.world.query(Look, Prop)]
        assert props == [pytest.approx(each, abs=0.003) for each in moment["props"]]


@each_replay
def test_its_events_come_when_they_did(path, expected):
    film = doors.Playback(path)
    names = {bike: rider.name for bike, rider in film.world.query(Rider)}
    kinds = [getattr(api, kind) for kind in sorted({each["event"] for each in expected["events"]})]
    seen = film.events(kinds)
    assert [type(event).__name__ for _, event in seen] == [each["event"] for each in expected["events"]]
    for (time_s, event), then in zip(seen, expected["events"], strict=True):
        assert time_s == pytest.approx(then["at_s"], abs=0.001)
        fields = {field: getattr(event, field) for field in then["fields"]}
        fields |= {field: names.get(fields[field]) for field in NAMING_RIDERS if field in fields}
        assert fields == then["fields"]


@each_replay
def test_it_is_drawn_in_the_window_without_its_tracks_file(path, expected, home):
    for track in (home / "tracks").iterdir():
        track.unlink()

    def look(game):
        viewer = game.screen
        game.view.seek(expected["drawn_at_s"])
        assert expected["header"]["track_name"].upper() in game.reads()
        assert game.colours() > 1000
        assert game.play().screen is viewer

    doors.in_window(["replay", path], look)


@each_replay
def test_verifying_says_that_the_code_has_changed_and_does_not_blame_the_file(
    release, path, expected, home, capsys
):
    mods = [word for mod in expected["users_mods"] for word in ("--mod", str(release / "mods" / mod))]
    main(["replay", str(path), "--verify", *mods])
    output = "".join(capsys.readouterr()).replace(str(path), "FILE")
    assert "Traceback" not in output
    assert list(home.glob("logs/*")) == []  # which is where an unexpected error's traceback goes
    assert "damaged" not in output
    assert ("code has changed" in output) == (doors.code_digest() != expected["code"]), output
