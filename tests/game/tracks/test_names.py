"""Whatever a track or its file is called, it can be shown, printed and saved."""

import io
import sys

import pytest

from game.cli import main
from game.replay.file import read_header
from game.saves.profile import with_settings, with_welcome
from game.saves.store import Store
from game.saves.writer import Writer
from game.tracks.catalogue import preview
from tests.support.hands import LOOP

LATIN_1_NAME = "N\udcfcrburg.toml"  # as an old archive unpacks it


def named(folder, name, file="loop.toml"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / file).write_text(LOOP.replace('name = "Loop"', f'name = "{name}"' * bool(name)), "utf-8")
    return str(folder / file)


@pytest.mark.parametrize(
    ("name", "shown"),
    [(r"a\u0000b\nc", "a b c"), (r"\u200b", "loop"), (" ", "loop"), (r"a\u200cb", "a\u200cb")],
)
def test_a_name_is_made_fit_for_one_line(name, shown, tmp_path):
    assert preview(named(tmp_path, name)).name == shown


def test_a_name_of_no_width_still_gets_its_picture(tmp_path):
    assert main(["track", "check", named(tmp_path, r"\u034f"), "-o", str(tmp_path / "map.png")]) == 0


def test_a_name_is_printed_to_an_output_that_lacks_its_letters(home, monkeypatch):
    named(home / "tracks", "鈴鹿")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed := io.BytesIO(), "cp1252"))
    assert main(["track", "list"]) == 0
    assert rb"\u9234\u9e7f" in printed.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are always Unicode")
def test_a_race_on_a_file_whose_name_is_not_utf_8_is_recorded(tmp_path):
    track, replay = named(tmp_path, "", LATIN_1_NAME), tmp_path / "race.replay"
    assert main(["sim", track, "--laps=1", "--riders=1", "--record", str(replay)]) == 0
    assert read_header(replay).track_name == "N rburg"


def test_choosing_such_a_file_does_not_stop_the_profile_being_saved():
    complaints = []
    with Writer(complaints.append) as writer:
        store = Store(writer, complaints.append)
        store.change(with_settings({"track": LATIN_1_NAME}))
        store.change(with_welcome)
        writer.wait()
        assert Store(writer, complaints.append).profile.welcomed
    assert not complaints
