"""Mods as zip files."""

import json
import stat
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import UserError
from game.mods import available, package
from game.mods.sharing import install, place_for
from tests.support.modding import ModRide, save
from tests.support.roads import OVAL_TOML

EMPTY = "def register(app): pass"
LINK = zipfile.ZipInfo("link")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16


def zipped(path, files, packing=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", packing) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_a_packed_folder_brings_its_track_theme_and_mode_to_a_race(run, tmp_path):
    save(
        tmp_path / "derby/mod.py",
        """
        def register(app):
            app.add_theme("dunes", {}, based_on="desert")
            over = lambda world: world.single(Race).clock_s > option(world, "seconds")
            options = {"seconds": [9, 2]}
            app.add_mode("derby", "Derby", options=options, is_over=over, score=lambda world, bike: bike)
        """,
    )
    file = tmp_path / "out.zip"
    save(tmp_path / "derby/tracks/bowl.toml", f'theme = "dunes"\n{OVAL_TOML}')
    assert run("mod", "pack", tmp_path / "derby", "-o", file, "--version", "2.1")[0] == 0
    assert package.manifest_of(file) == package.Manifest(1, "derby", "2.1", "", 2)
    status, out, _ = run("sim", "bowl", "--mod", file, "--play", "derby", "--set", "seconds=2", "--json")
    report = json.loads(out)
    scores = [rider["score"] for rider in report["riders"]]
    assert (status, report["options"], round(report["race_s"])) == (0, {"seconds": 2}, 2)
    assert scores == sorted(set(scores), reverse=True)


def test_one_file_is_packed_with_what_it_reads_and_nothing_else(run, tmp_path):
    save(tmp_path / "figures.toml", "format = 1")
    file = tmp_path / "one.zip"
    save(tmp_path / "diary.txt", "private")
    mod = save(tmp_path / "one.py", "def register(app): app.add_bike('mine', 'figures.toml')")
    assert run("mod", "pack", mod, "-o", file)[0] == 0
    assert zipfile.ZipFile(file).namelist() == ["figures.toml", "mod.py", package.MANIFEST]
    first = file.read_bytes()
    assert (run("mod", "pack", mod, "-o", file)[0], file.read_bytes()) == (0, first)
    assert run("mod", "pack", mod, "-o", zipped(tmp_path / "photos.zip", {"a.jpg": ""}))[0] == 2


@pytest.mark.parametrize(
    "files",
    [
        {"mod.py": EMPTY},
        {"Cool/": "", "Cool/mod.py": EMPTY, "__MACOSX/Cool/._mod.py": "", "Cool/.DS_Store": ""},
        {"Cool\\cool.py": EMPTY, "Cool\\art\\a.txt": ""},
        {"mod.py": EMPTY, package.MANIFEST: "\ufeffformat = 1\r\nversion = 1.5\r\n"},
    ],
)
def test_a_zip_that_was_made_by_hand_runs(tmp_path, files):
    ride = ModRide(tmp_path, mods=(str(zipped(tmp_path / "Cool mod (1).zip", files)),))
    assert (len(ride.mods.loaded), ride.mods.failures) == (1, [])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        *(
            ({name: ""}, "outside the mod")
            for name in ("../a.py", "/tmp/a", "a\\..\\..\\b", "C:/a", "nul.txt")
        ),
        ({LINK: "/etc"}, "is a link"),
        ({"a/" * 20 + "b": ""}, "16 folders deep"),
        ({"MOD.py": ""}, "the same name"),
        ({"a": "", "a/b": ""}, "the same name"),
        ({str(number): "" for number in range(2000)}, "2,000 files"),
        ({"zeros": bytes(51 * 2**20)}, "50 MB"),
        ({package.MANIFEST: 'format = 1\nname = "../up"'}, "cannot be a mod's name"),
        ({package.MANIFEST: "format = 1\nneed = []"}, "line 2"),
        ({package.MANIFEST: 'format = 1\nname = "Traffic"'}, "already a mod"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_package_is_refused_and_nothing_is_installed(tmp_path, home, files, cause):
    with pytest.raises(UserError, match=rf"bad\.zip.*{cause}"):
        place_for(zipped(tmp_path / "bad.zip", {"mod.py": EMPTY} | files))
    assert not (home / "mods").exists()


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_package_is_read_or_refused(tmp_path, changes):
    raw = bytearray(package.packed({"mod.py": EMPTY.encode(), package.MANIFEST: b"format = 1"}))
    for place, value in changes:
        raw[place % len(raw)] = value
    (tmp_path / "a.zip").write_bytes(raw)
    with suppress(UserError):
        assert package.unpacked(tmp_path / "a.zip").is_dir()


@pytest.mark.parametrize(
    ("needs", "cause"), [("needs_api = 3", "version 3"), ('needs = ["crosswind"]', "crosswind")]
)
def test_what_a_package_needs_is_checked_before_it_runs(tmp_path, needs, cause):
    file = zipped(tmp_path / "a.zip", {"mod.py": EMPTY, package.MANIFEST: f"format = 1\n{needs}"})
    assert cause in ModRide(tmp_path, mods=(str(file),)).failure.message
    assert bool(ModRide(tmp_path, mods=(str(file), "crosswind")).mods.failures) == ("api" in needs)


def test_installing_and_listing_run_no_code(run, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    file = zipped(
        tmp_path / "x.zip",
        {"mod.py": code, package.MANIFEST: 'format = 1\nname = "spy"\ndescription = "Sly."'},
    )
    install(file, place_for(file)[1])
    assert [mod.name for mod in available() if not mod.bundled] == ["spy"]
    assert "Sly." in run("mod", "list")[1] and not (tmp_path / "ran").exists()


def test_a_mods_tracks_are_listed_and_one_that_does_not_build_is_not_sent(run, tmp_path):
    save(tmp_path / "derby/mod.py", EMPTY)
    save(tmp_path / "derby/tracks/bowl.toml", 'features = [{ kind = "ramp", at = 60 }]\n' + OVAL_TOML)
    assert "bowl" in run("track", "list", "--mod", tmp_path / "derby")[1]
    for words in ["check"], ["pack", "-o", tmp_path / "a.zip"]:
        status, _, said = run("mod", *words, tmp_path / "derby")
        assert (status, "bowl.toml, line 1" in said) == (2, True)
    assert "name its folder" in run("mod", "pack", tmp_path / "derby/mod.py")[2]


def test_a_version_too_long_to_be_read_back_is_not_packed(run, tmp_path):
    file = tmp_path / "out.zip"
    status, _, err = run("mod", "pack", "crosswind", "-o", file, "--version", "1.0.0-beta.2+build.20261231")
    assert status == 2 and "--version" in err and not file.exists()
