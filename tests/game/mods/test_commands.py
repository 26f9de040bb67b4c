"""`--mod`, and `rampage mod`."""

import codecs
import json
from pathlib import Path

import pytest

from components.race import Tally
from game.mods import available, is_bundled
from game.mods.catalogue import content_hash
from tests.support import roads
from tests.support.modding import ModRide, save, system


@pytest.fixture
def quick(monkeypatch):
    """Any track is the ready-built oval."""
    for loader in (
        "game.commands.arguments.race_options.load_track",
        "game.session.headless.mod_check.load_track",
    ):
        monkeypatch.setattr(loader, lambda *_: roads.oval())


def test_a_users_mod_is_listed_but_never_run_unless_it_is_named(run, home, tmp_path):
    mark = tmp_path / "ran"
    (home / "mods").mkdir(parents=True)
    for name in "Spy", "crosswind":
        (home / f"mods/{name}.py").write_text(f'"""Sly.\n\nVery."""\nopen({str(mark)!r}, "w").close()')
    save(home / "mods/pack/mod.py", "def (")
    save(home / "mods/notes.txt", "")
    status, out, _ = run("mod", "list")
    ModRide(tmp_path, mods=("crosswind",)).tick()
    assert sorted(mod.name for mod in available() if not mod.bundled) == ["Spy", "pack"]
    assert (status, "yours    Sly.\n" in out, "crosswind.py is left out" in out) == (0, True, True)
    assert (is_bundled("crosswind"), is_bundled("spy"), is_bundled("../mods/crosswind")) == (
        True,
        False,
        False,
    )
    assert not mark.exists()
    ModRide(tmp_path, mods=("spy",))
    assert mark.exists()


def test_a_bare_name_is_a_folder_here_only_on_the_command_line(run, quick, tmp_path, monkeypatch):
    save(tmp_path / "local/mod.py", system("finish(world, bike)"))
    monkeypatch.chdir(tmp_path)
    assert "no mod called 'local'" in ModRide(tmp_path, mods=("local",)).failure.message
    assert run("sim", "oval.toml", "--riders", 1, "--mod", "local")[0] == 0


def test_a_new_mod_works_and_is_never_written_over(run, home, tmp_path):
    assert run("mod", "new", "my-mod")[0] == 0
    assert not ModRide(tmp_path, mods=("my-mod",)).run(0.1).mods.failures
    (home / "mods/my-mod.py").write_text("mine")
    assert run("mod", "new", "MY-MOD")[0] == 2
    assert (home / "mods/my-mod.py").read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "says"),
    [
        *(
            (("mod", "new", name), "cannot be a mod's name")
            for name in ("../x", "", "_x", "a b", "nul", "x" * 99)
        ),
        (("mod", "new", "crosswind"), "already a mod"),
        (("mod", "check", "gone.py"), "gone.py: no such file"),
        (("sim", "oval.toml", "--mod", "croswind"), "Did you mean 'crosswind'?"),
        (("sim", "oval.toml", "--mod", "x" * 5000), "no mod called"),
        (("sim", "oval.toml", "--mod", Path(__file__).parent), "not a mod"),
        (("sim", "oval.toml", "--bike", "stok"), "Did you mean 'stock'?"),
    ],
)
def test_bad_input_gets_one_line(run, quick, words, says):
    status, out, err = run(*words)
    assert (status, out, err.count("\n"), says in err) == (2, "", 1, True), err


def test_sim_reports_a_failure_finishes_the_race_and_keeps_prints_out_of_its_json(run, quick, tmp_path):
    bad = save(
        tmp_path / "bad.py", "print('hello')\n" + "def register(app): app.on_race_start(lambda w: 1 / 0)"
    )
    status, out, err = run("sim", "oval.toml", "--laps", 1, "--riders", 1, "--json", "--mod", bad)
    assert (status, json.loads(out)["outcome"]) == (1, "finished")
    assert f"mod bad is off: {bad}, line 3: ZeroDivisionError" in err


ENDS_SOON = "def end(w, dt): [finish(w, row[0]) for row in w.query(Rider) if w.time > 0.5]\n"


@pytest.mark.parametrize(
    ("code", "phase", "says"),
    [
        (
            "seen = []\ndef act(w, dt): seen.append(1); w.query(Body)[0][1].force.y += len(seen)",
            "AI",
            "These globals changed during the race: seen",
        ),
        (
            "import random as r\ndef act(w, dt): w.query(Body)[0][1].force.y += r.random()",
            "AI",
            "rewind test",
        ),
        ("def act(w, dt): w.query(Boost)[0][1].charge *= 0.99", "RENDER", "drawing changed the race"),
        ("def act(w, dt): w.events(Touched)", "DRIVE", "bad.act reads Touched in DRIVE"),
        ("def act(w, dt): w.query(Grip)[0][1].available_mps2 /= 2", "MOTION", "Change it in SUSPENSION"),
        ("def act(w, dt): assert w.time < 0.3", "AI", "line 3: AssertionError"),
    ],
)
def test_check_finds_what_would_break_a_replay(run, quick, tmp_path, code, phase, says):
    register = f"\ndef register(app): app.add_system(end, Phase.AI); app.add_system(act, Phase.{phase})"
    status, _, err = run("mod", "check", save(tmp_path / "bad.py", ENDS_SOON + code + register))
    assert (status, says in err) == (1, True), err


def test_check_finds_a_start_that_the_seed_does_not_decide(run, quick, tmp_path):
    code = "import random as r\ndef register(app): app.on_race_start(lambda w: w.spawn(Prop(r.random())))"
    status, _, err = run("mod", "check", save(tmp_path / "bad.py", code))
    assert (status, "the same seed started two different races" in err) == (1, True), err


def test_check_brings_about_a_crash_and_names_the_events_that_never_came(run, quick, tmp_path):
    typo = save(tmp_path / "typo.py", system("[each.bik for each in world.events(Crashed)]", "COMBAT"))
    assert "Did you mean 'bike'?" in run("mod", "check", typo, "--riders", 1)[2]
    idle = save(tmp_path / "idle.py", system("world.events(KickLanded), finish(world, bike)", "COMBAT"))
    status, out, _ = run("mod", "check", idle, "--riders", 1, "--laps", 1)
    assert (status, "It got no KickLanded event" in out) == (0, True)


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        ("Box((1, 1, 1), color=(0, 0, 0))", "Did you mean 'colour'?"),
        ("Pen.text(None, 'a', 0, 0, color=(0, 0, 0))", "Did you mean 'colour'?"),
        ("Pen.text(None, 'a', 0, 0, align='center')", "must be 'left', 'centre' or 'right'"),
        ("[a for a, b in world.query(Body, Bike)]", "the entity and then its components"),
    ],
)
def test_a_common_slip_is_told_its_cure(tmp_path, slip, says):
    assert says in ModRide(tmp_path, system(slip)).run(0.01).failure.message


@pytest.mark.parametrize("phase", ["AI", "COMBAT", "RECOVERY"])
def test_a_crash_from_any_phase_is_counted_and_heard_by_earlier_mods(tmp_path, phase):
    listener = system("[announce(world, 'Heard') for _ in world.events(Crashed)]", "COMBAT")
    ride = ModRide(tmp_path, listener, system("world.tick == 5 and crash(world, bike)", phase)).run(0.1)
    assert (ride[Tally].crashes, len(ride.sent("Announced"))) == (1, 1)


@pytest.mark.slow
def test_a_new_mod_passes_its_check_and_a_track_can_have_a_mods_theme(run, oval_file, tmp_path):
    run("mod", "new", "mine")
    assert run("mod", "check", "mine")[0] == 0
    oval_file.write_text('theme = "flat-dunes"\n' + oval_file.read_text())
    theme = "def register(app): app.add_theme('flat-dunes', {'relief': {'height_m': 5}}, based_on='desert')"
    assert run("sim", oval_file, "--laps", 1)[0] == 2
    assert run("sim", oval_file, "--laps", 1, "--mod", save(tmp_path / "dunes.py", theme))[0] == 0


def test_a_mod_loads_however_its_editor_saved_it(tmp_path):
    text, path = "# é\ndef register(app):\n    app.add_panel('é', print)\n", tmp_path / "my mod (1).py"
    crlf, hashes = text.replace("\n", "\r\n"), set()
    for raw in text.encode(), crlf.encode(), codecs.BOM_UTF8 + crlf.encode(), text.encode("utf-16"):
        path.write_bytes(raw)
        assert ModRide(tmp_path, mods=(str(path),)).schedule.panels[0][0] == "é"
        hashes.add(content_hash(path))
    assert len(hashes) == 3  # line ends alone do not count
