import json
import math
import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.cli import main
from game.desktop.graphics import headless_gpu
from tests.support.desktop import needing_gl

RIDER_FIELDS = """name place finished time_s lap_times_s top_speed_kmh off_road_s crashes recoveries
attacks kicks_landed kicks_taken bumps overtakes"""
WITHOUT_GRAPHICS = (
    "import sys; sys.modules.update(pygame=None, moderngl=None); from game.cli import main; sys.exit(main())"
)


def sim(capsys, *words):
    assert main(["sim", *map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.slow
def test_blackpine_finishes_in_time_with_no_recoveries(capsys, home):
    report = sim(capsys, "blackpine")
    assert set(report) == {
        "track",
        "track_length_m",
        "laps",
        "race_s",
        "cpu_s",
        "state_hash",
        "outcome",
        "riders",
    }
    assert (report["track"], report["laps"], report["outcome"]) == ("blackpine", 2, "finished")
    assert [rider["place"] for rider in report["riders"]] == [*range(1, 9)]
    assert 125 <= report["riders"][0]["time_s"] <= 175
    times = [rider["time_s"] for rider in report["riders"]]
    assert times == sorted(times)
    for rider in report["riders"]:
        assert set(RIDER_FIELDS.split()) <= set(rider)
        assert (rider["finished"], rider["recoveries"], len(rider["lap_times_s"])) == (True, 0, 2)
    assert not home.exists()


@pytest.mark.slow
def test_one_seed_gives_one_hash_in_two_processes_with_the_graphics_libraries_blocked(oval_file):
    def state_hash(seed, hash_seed):
        words = [
            sys.executable,
            "-c",
            WITHOUT_GRAPHICS,
            "sim",
            oval_file,
            "--laps=1",
            "--riders=12",
            f"--seed={seed}",
            "--json",
        ]
        return json.loads(subprocess.check_output(words, env=os.environ | {"PYTHONHASHSEED": hash_seed}))[
            "state_hash"
        ]

    assert state_hash(3, "1") == state_hash(3, "2") != state_hash(4, "1")


def test_telemetry_has_a_row_for_each_rider_every_tenth_of_a_second(capsys, oval_file, tmp_path):
    report = sim(capsys, oval_file, "--laps=1", "--riders=2", "--telemetry", tmp_path / "rows.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "rows.jsonl").read_text().splitlines()]
    assert [row["t"] for row in rows[:6]] == [0, 0, 0.1, 0.1, 0.2, 0.2]
    assert len(rows) == pytest.approx(20 * report["race_s"], abs=2)
    fields = """t rider position velocity distance_m lateral_m gate lap grounded stability command
    approach_target brake_heat tyre_heat tyre_wear tyre_grip earned_m respawn_position contacts finished
    crashes weapon"""
    assert set(rows[50]) == set(fields.split())
    assert rows[50]["command"]["throttle"] > 0
    last = rows[-1]
    assert 0 < report["track_length_m"] - last["earned_m"] + 1 < 100
    assert 2 < math.dist(last["respawn_position"], last["position"]) < 100
    assert max(row["brake_heat"] for row in rows) > 0 and last["tyre_grip"] > 0.98 and last["tyre_wear"] > 0


@pytest.mark.slow
def test_the_race_flags_change_the_race(capsys, oval_file):
    def lone(*flags):
        return sim(capsys, oval_file, "--laps=1", "--riders=1", *flags)["riders"][0]["time_s"]

    assert (
        lone("--difficulty=expert")
        < lone()
        < lone("--no-boost")
        < lone("--no-boost", "--difficulty=Easy")
        < lone("--handling=simulation")
    )


def test_track_list_names_the_five_tracks(capsys):
    assert main(["track", "list"]) == 0
    rows = {row.split()[0]: row.split()[1:3] for row in capsys.readouterr().out.splitlines()}
    assert rows == {
        "blackpine": ["circuit", "3,400"],
        "city": ["circuit", "3,100"],
        "coast": ["stage", "8,000"],
        "desert": ["circuit", "3,950"],
        "summit": ["stage", "6,000"],
    }


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_shot_needs_no_display(quality, oval_file, tmp_path, monkeypatch):
    with needing_gl(headless_gpu()):
        monkeypatch.delenv("DISPLAY", raising=False)
    output = tmp_path / "new folder/x.png"
    assert (
        main(
            ["shot", str(oval_file), "--at=4.5", "--size=320x200", f"--quality={quality}", "-o", str(output)]
        )
        == 0
    )
    pixels = pygame.surfarray.array3d(pygame.image.load(output)).astype(int)
    assert pixels.shape == (320, 200, 3)
    red, green, blue = np.moveaxis(pixels, 2, 0)
    assert blue[120:200, :10].mean() > blue[120:200, -10:].mean() + 30, "sky above, and road below"
    assert (red > 1.8 * green)[145:175, 90:170].mean() > 0.03, "the player's red bike in the middle"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("sim blakpine", "Did you mean 'blackpine'?"),
        ("sim zzz", "blackpine, city, coast, desert, summit"),
        ("sim nowhere.toml", "nowhere.toml: no such file"),
        ("race nowhere.csv", "nowhere.csv: no such file"),
        ("sim ride.docx", "ends in .toml, .csv"),
        ("sim blackpine --laps 0", "--laps: '0' is not a whole number from 1"),
        ("sim blackpine --riders 101", "from 1 to 100"),
        ("sim blackpine --seed x", "--seed"),
        ("sim blackpine --difficulty hrad", "Did you mean 'hard'?"),
        ("sim blackpine --lap 3", "Did you mean '--laps'?"),
        ("shot blackpine --at nan -o x.png", "--at: 'nan'"),
        ("shot blackpine --at 1", "-o"),
        ("shot blackpine --at 1 -o x.toml", "must end in .png"),
        ("race blackpine --size 100", "such as 1280x720"),
        ("race blackpine --resume", "only a stage"),
        ("race summit --resume", "no checkpoint"),
        ("sim blackpine --telemetry no/such/folder.jsonl", "cannot be written"),
        ("rase", "Did you mean 'race'?"),
        ("track", "ACTION"),
        ("track check city --revers", "Did you mean '--reverse'? (see `rampage track check --help`)"),
        ("mod check traffic --lap 1", "Did you mean '--laps'?"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(words, expected, capsys):
    assert main(words.split()) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert expected in error


def test_telemetry_never_overwrites_the_track(oval_file, capsys):
    before = oval_file.read_text()
    assert main(["sim", str(oval_file), "--telemetry", str(oval_file)]) == 2
    assert oval_file.read_text() == before
