"""What the command line writes, where it may, and how it ends when it cannot."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.cli import main
from game.tracks.catalogue import preview
from tests.support import surveys
from tests.support.roads import OVAL_TOML

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's devices and file names")
RIDE = surveys.gpx(np.arange(0.0, 3000.0, 50.0) + 0j)
SHORT = ["--laps", "1", "--riders", "1"]


def run(*words):
    return main([str(word) for word in words])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ride.gpx", ["sim", "OVAL", "--telemetry"]),
        ("other.jsonl", ["sim", "OVAL", "--telemetry"]),
        ("ride.gpx", ["sim", "OVAL", "--record"]),
        ("ride.png", ["track", "check", "OVAL", "-o"]),
        ("ride.png", ["shot", "OVAL", "--at", "0", "-o"]),
        ("settings.toml", ["track", "import", "OVAL", "--force", "-o"]),
    ],
)
def test_no_output_replaces_a_file_of_another_kind(tmp_path, oval_file, capsys, name, words):
    (path := tmp_path / name).write_text(content := '{"t": 1}' if "jsonl" in name else RIDE)
    assert run(*(oval_file if word == "OVAL" else word for word in words), path) == 2
    assert f"{name}: that file is not a" in capsys.readouterr().err and path.read_text() == content


@pytest.mark.parametrize("flag", ["--telemetry", "--record"])
def test_an_output_replaces_an_empty_file_and_its_own_kind_and_goes_to_a_device(tmp_path, oval_file, flag):
    (path := tmp_path / "out").touch()
    assert [run("sim", oval_file, *SHORT, flag, each) for each in (path, path, os.devnull)] == [0, 0, 0]
    assert path.stat().st_size and not Path(os.devnull).is_file()


@on_linux
@pytest.mark.parametrize(("redirect", "cause"), [(">/dev/full", "No space left"), (">&-", "is closed")])
def test_a_standard_output_that_cannot_be_written_gets_one_message(oval_file, redirect, cause):
    command = ["sh", "-c", f'"$@" {redirect}', "sh", sys.executable, "-m", "game", "sim", oval_file, *SHORT]
    ended = subprocess.run([*command, "--json"], capture_output=True, text=True)
    assert ended.returncode == 1 and cause in ended.stderr and ended.stderr.count("\n") == 1


def test_ctrl_c_while_the_game_is_still_importing_ends_it_quietly():
    script = (
        "import sys\n"
        "def press(event, details):\n"
        "    if event == 'import' and details[0] in ('argparse', 'msgspec'): raise KeyboardInterrupt\n"
        "sys.addaudithook(press)\n"
        "from game.cli import main\n"
        "sys.exit(main(['track', 'list']))"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (130, "")


@on_linux
def test_control_characters_in_a_name_never_reach_the_terminal(tmp_path, home, capsys):
    (tracks := home / "tracks").mkdir(parents=True)
    (good := tracks / "a\x1b[2J\a.gpx").write_text(RIDE)
    (bad := tracks / "b\x1b]0;\r\x9b\nc.gpx").write_text("no road")
    assert run("track", "list") == run("track", "import", good, "-o", tmp_path / "\x1b.toml") == 0
    assert run("sim", bad) == 2
    out, err = capsys.readouterr()
    assert all(each.isprintable() for each in (out + err).split("\n"))
    assert err.count("\n") == 2 and r"b\x1b]0;\r\x9b\nc.gpx" in err


def test_an_unknown_key_is_offered_only_its_own_tables_keys_once_each(tmp_path, capsys):
    (path := tmp_path / "a.toml").write_text(OVAL_TOML.replace("bank = 4", "zzz = 4"))
    assert run("sim", path) == 2
    assert capsys.readouterr().err.endswith(
        ": bank, barriers, bridge, height, left, radius, right, width, x, y.\n"
    )


def test_import_takes_a_track_file_as_it_is_or_with_the_flags_applied(tmp_path, home, capsys):
    (path := tmp_path / "mine.toml").write_text(text := f"# keep this\n{OVAL_TOML}")
    assert run("track", "import", path) == 0 and (home / "tracks/mine.toml").read_text() == text
    assert run("track", "import", path, "--force", "--name", "Other", "--theme", "desert") == 0
    assert (preview("mine").name, preview("mine").theme) == ("Other", "desert")
    assert run("track", "import", path, "--force", "--scale", 2) == 2
    assert "for road files" in capsys.readouterr().err


def test_a_model_is_refused_with_a_scale_that_imports_it(tmp_path, capsys):
    ring = 20 * np.exp(1j * np.linspace(0, 6.2, 120))
    rows = (f"{spot.real},{spot.imag},0.6,0.6" for spot in ring)
    (path := tmp_path / "model.csv").write_text("\n".join(["x_m,y_m,w_tr_right_m,w_tr_left_m", *rows]))
    assert run("track", "import", path) == 2 and "--scale 10`" in capsys.readouterr().err
    assert run("track", "import", path, "--scale", 10) == 0
    assert preview("model").length_m == pytest.approx(1257, rel=0.01)


@pytest.mark.parametrize(("part", "length_m"), [("1:2", 1000), (":0.5km", 500), ("2:", 950), ("2:1", None)])
def test_a_part_is_given_in_kilometres(tmp_path, part, length_m):
    (path := tmp_path / "ride.gpx").write_text(RIDE)
    assert run("track", "import", path, "--part", part) == (0 if length_m else 2)
    assert not length_m or preview("ride").length_m == pytest.approx(length_m, rel=0.01)
