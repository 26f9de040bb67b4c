"""The user's tracks, and `rampage track`."""

import numpy as np
import pygame
import pytest
from pyglm.glm import dvec2

from components.track import Solid
from game.base.errors import UserError
from game.cli import main
from game.commands import track as track_command
from game.commands.output import waiting
from game.tracks.adopting import adopt
from game.tracks.catalogue import find_track, load_track, preview
from game.tracks.roads.importing import ROAD_READERS
from game.tracks.user_tracks import ROAD_SUFFIXES, user_track_files
from tests.support import roads, surveys

RING = surveys.every(surveys.loop(np.random.default_rng(3), 600), 15)  # anticlockwise


@pytest.fixture
def ride(tmp_path):
    path = tmp_path / "Sunday ride.gpx"
    path.write_text(surveys.gpx(RING, RING.real / 20))
    return path


def run(capsys, *words):
    status = main(["track", *map(str, words)])
    return status, *capsys.readouterr()


def test_a_preview_agrees_with_the_track_and_progress_only_rises(ride):
    shares = []
    track, seen = load_track(str(ride), lambda share, doing: shares.append(share)), preview(str(ride))
    assert (seen.id, seen.name, seen.revision, seen.length_m) == (
        track.id,
        track.name,
        track.revision,
        track.ribbon.length_m,
    )
    assert seen.outline[[0, -1]] == pytest.approx(track.ribbon.centre[[0, -1], ::2])
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.8 < shares[-1] <= 1


def test_progress_can_cancel_and_then_nothing_is_kept(ride):
    def cancel(share, doing):
        if share > 0.5:
            raise InterruptedError

    for work in (lambda: load_track(str(ride), cancel), lambda: adopt(ride, cancel)):
        with pytest.raises(InterruptedError):
            work()
    assert user_track_files() == []


def test_a_dropped_file_becomes_the_same_track_in_the_users_folder(ride, home):
    path, notes = adopt(ride)
    assert user_track_files() == [path] == [home / "tracks/Sunday-ride.toml"]
    assert any("Banked" in note for note in notes)
    assert find_track("Sunday-ride.toml") == path
    assert preview("sunday-ride").revision == preview(str(ride)).revision


def test_dropping_again_keeps_the_users_edits_and_another_road_gets_another_name(ride):
    path, _ = adopt(ride)
    path.write_text(edited := path.read_text().replace("forest", "desert"))
    assert adopt(ride)[0] == path
    ride.write_text(surveys.gpx(RING * 2))
    assert adopt(ride)[0].name == "Sunday-ride-2.toml"
    assert path.read_text() == edited


def test_a_dropped_track_file_is_copied_but_never_hides_a_bundled_one(oval_file):
    path, _ = adopt(oval_file.rename(oval_file.with_name("City.toml")))
    assert (path.name, path.read_text()) == ("City-2.toml", roads.OVAL_TOML)
    assert adopt(path)[0] == path


def test_a_dropped_file_is_never_named_after_a_windows_device(oval_file):
    assert adopt(oval_file.rename(oval_file.with_name("(Aux).toml")))[0].name == "Aux-2.toml"


def test_a_drop_that_cannot_be_used_or_kept_gets_a_message(ride, home):
    with pytest.raises(UserError, match="not a kind of file"):
        adopt(ride.with_suffix(".jpg"))
    home.write_text("in the way")
    with pytest.raises(UserError, match="cannot be written"):
        adopt(ride)


def test_the_users_tracks_are_listed_and_a_broken_one_spoils_nothing(ride, home, capsys):
    adopt(ride)
    (home / "tracks/broken.toml").write_text("format = 1\npionts = []")
    status, out, err = run(capsys, "list")
    assert (status, out.splitlines()[-1].split()[:2]) == (0, ["Sunday-ride", "circuit"])
    assert "broken.toml, line 2: unknown key 'pionts'. Did you mean 'points'?" in err
    with pytest.raises(UserError, match="Did you mean 'Sunday-ride'"):
        find_track("sunday-rid")


def test_import_takes_a_name_theme_width_and_direction(ride, tmp_path, capsys):
    output, name = tmp_path / "new/out.toml", 'Tom\'s "峠" \\ 🏍'
    flags = "--name", name, "--theme", "Desert", "--width", 9, "--direction", "clockwise"
    status, out, _ = run(capsys, "import", ride, "-o", output, *flags)
    track = load_track(str(output))
    assert (status, track.name, track.theme) == (0, name, "desert")
    assert track.ribbon.road == pytest.approx(4.5)
    assert track.ribbon.curvature.sum() > 0
    assert "Banked the bends" in out


@pytest.mark.parametrize(
    ("word", "on_windows", "elsewhere"),
    [
        ("ride-2", "ride-2", "ride-2"),
        (r"C:\roads\Nürburg.toml", r"C:\roads\Nürburg.toml", r"'C:\roads\Nürburg.toml'"),
        ("up & down.toml", '"up & down.toml"', "'up & down.toml'"),
    ],
)
def test_the_command_that_import_suggests_is_quoted_for_the_users_shell(word, on_windows, elsewhere):
    assert [track_command.as_typed(word, windows) for windows in (True, False)] == [on_windows, elsewhere]


def test_import_replaces_a_file_only_when_asked(ride, oval_file, capsys):
    status, _, err = run(capsys, "import", ride, "-o", oval_file)
    assert (status, "--force" in err, oval_file.read_text()) == (2, True, roads.OVAL_TOML)
    assert run(capsys, "import", ride, "-o", oval_file, "--force")[0] == 0
    assert preview(str(oval_file)).name == "Sunday ride"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--width nan", "4 to 60"),
        ("-o out.gpx", ".toml"),
        ("--kind stage --direction clockwise", "is a stage"),
    ],
)
def test_import_refuses_bad_flags(ride, capsys, flags, cause):
    status, _, err = run(capsys, "import", ride, *flags.split())
    assert (status, cause in err, user_track_files()) == (2, True, [])


def test_an_imported_centre_line_keeps_its_own_widths(tmp_path):
    path = tmp_path / "survey.csv"
    path.write_text("\n".join(f"{spot.real:.3f},{spot.imag:.3f},4.5,6.25" for spot in surveys.every(RING, 5)))
    direct, kept = (load_track(str(each)).ribbon for each in (path, adopt(path)[0]))
    assert (kept.centre == direct.centre).all()
    assert kept.road[0] == pytest.approx([6.25, 4.5])


def test_check_proves_a_track_and_draws_it_with_progress(oval_file, capsys, monkeypatch):
    monkeypatch.chdir(oval_file.parent)
    monkeypatch.setattr(waiting, "QUIET_S", 0.0)
    status, out, err = run(capsys, "check", oval_file)
    assert (status, "A rival finished it" in out, "%" in err) == (0, True, True)
    pixels = pygame.surfarray.array3d(pygame.image.load("oval-check.png")).astype(int)
    assert (np.ptp(pixels[40:840, 150:800], axis=2) > 100).sum() > 10_000, "the road, coloured by speed"


def test_check_fails_where_a_rival_cannot_finish(tmp_path, capsys, monkeypatch):
    wall = Solid(dvec2(-40, -120), dvec2(40, -120), 0.5, -2.0, 9.0, is_barrier=True)
    monkeypatch.setattr(track_command, "load_with_report", lambda *_: (roads.with_obstacle(wall), []))
    status, out, _ = run(capsys, "check", "walled", "-o", tmp_path / "walled.png")
    assert (status, "could not finish" in out, (tmp_path / "walled.png").exists()) == (1, True, True)


def test_the_catalogue_knows_the_suffix_of_every_reader():
    assert set(ROAD_SUFFIXES) == ROAD_READERS.keys()
