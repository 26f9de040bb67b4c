"""The tutorial's code runs, and the reference is true and whole."""

import ast
import inspect
import re
import runpy
import shutil
import subprocess
import sys
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from components.art import Art, Sketch
from components.bike import Boost, Footing, Slipstream
from components.body import Body
from components.combat import Stability, Weapon
from components.props import Prop
from components.race import Outcome
from components.track import RoadPosition
from game import api
from game.mods import available
from game.mods.guard import WRITABLE
from game.session.headless.mod_check import check_mod
from tests.support.modding import ModRide
from tests.support.roads import SHARED

ROOT = Path(__file__).resolve().parents[3]
TUTORIAL, REFERENCE = ((ROOT / "docs" / name).read_text("utf-8") for name in ("modding.md", "mod-api.md"))
LESSONS = {path.stem: path.read_text("utf-8") for path in sorted((ROOT / "docs/examples").glob("*.py"))}
BOTS = {name: LESSONS.pop(name) for name in ("test_bot", "search")}


@pytest.fixture
def lesson(tmp_path):
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)

    def ride(name, **setup):
        return ModRide(tmp_path, mods=(str(tmp_path / f"{name}.py"),), **setup)

    return ride


def test_every_lesson_is_in_the_tutorial_and_has_a_test():
    assert re.findall(r"```python\n(.*?)```", TUTORIAL, re.S) == [LESSONS["moon"]]
    assert {"moon", *re.findall(r"\(examples/(\w+)\.py\)", TUTORIAL)} == set(LESSONS)
    assert all(f"test_lesson_{name}" in globals() for name in LESSONS)


def test_every_example_is_short_and_needs_only_the_api():
    for code in [*LESSONS.values(), *BOTS.values()]:
        assert code.count("\n") < 80
        assert set(re.findall(r"^(?:from|import) (game\S*|components|systems)", code, re.M)) <= {"game.api"}


def test_lesson_moon(lesson):
    assert lesson("moon").run(1)[Footing].front.compression_m == pytest.approx(-4 / 105, abs=0.005)


def test_lesson_pads(lesson):
    ride, sketch = lesson("pads"), Sketch(0, 1280, 720)
    ride.put(140, ride.world.query(Prop)[0][1].lateral_m, kmh=72).run(1.5)
    sketch.bike = ride.bike
    ride.world.single(Art).painters[0](sketch)
    assert (ride.speed() > 27, sketch.marks[0].text) == (True, "PADS 1")


def test_lesson_wreckage(lesson):
    ride = lesson("wreckage", bikes=2).put(100)
    ride.put(160, 2, bike=ride.bikes[1])[Stability, ride.bikes[1]].value = 0.0
    wreck = ride.run(0.1).world.single(Prop)
    ride.world.single(Art).painters[0](sketch := Sketch(ride.bike, 1280, 720))
    assert (wreck.distance_m, wreck.lateral_m) == pytest.approx((160, 2), abs=0.1)
    assert [mark.text for mark in sketch.marks] == ["WRECKAGE 60 m"]


def test_lesson_sudden_death(lesson):
    ride = lesson("sudden_death", bikes=2).put(100, kmh=150)
    ride.put(120, kmh=150, bike=ride.bikes[1]).command(throttle=1.0, boost=True).run(0.5)
    assert (ride[Boost].charge, ride[Slipstream].strength) == (1.0, 0.0)
    for bike in ride.bikes:
        ride[Stability, bike].value = 0.0
    assert ride.run(0.1).race.outcome is Outcome.FINISHED


def test_lesson_keep_right(lesson):
    ride = lesson("keep_right", bikes=0, rivals=1).run(5)
    assert (ride[RoadPosition].lateral_m, ride.speed()) == pytest.approx((3, 25), abs=0.4)


def test_lesson_night_shift(lesson):
    ride = lesson("night_shift")
    ((title, fill),) = ride.schedule.panels
    fill(ride.world)
    assert (title, ride[Body].mass_kg, ride.mods.failures) == ("Night shift", 420, [])
    assert ride.world.single(Art).theme.sky.zenith == (40, 30, 90)


def test_lesson_haddock(lesson):
    ride = lesson("haddock", bikes=2).put(100, kmh=72)
    victim = ride.bikes[1]
    ride.put(115, kmh=72, bike=victim).run(0.1)
    ride.world.single(Art).painters[0](sketch := Sketch(ride.bike, 1280, 720))
    assert (ride[Weapon].name, sketch.marks[0].text) == ("haddock", "G: THROW")
    ride[Stability, victim].value = 0.5
    ride.command(actions=("throw",)).run(0.2)
    (takedown,) = ride.events(api.Takedown)
    assert (takedown.bike, takedown.victim, takedown.blow) == (ride.bike, victim, "flying haddock")
    assert (ride[Weapon].name, ride.mods.failures) == ("fist", [])


def test_lesson_front_runner(lesson):
    paths = lesson("front_runner").setup.mods
    race = api.HeadlessRace("desert", paths, 0, 3, mode="front_runner", options={"seconds": 30})
    race.run(29)
    assert not race.is_over
    race.run(2)
    riders = race.results()["riders"]
    scores = [rider["score"] for rider in riders]
    assert race.is_over and scores == sorted(scores, reverse=True)
    assert sum(rider["columns"]["In front"] for rider in riders) == pytest.approx(29, abs=1)


def test_lesson_bandit(lesson):
    ride = lesson("bandit").put(100).run(20.1)
    ((bandit, _),) = [(bike, rider) for bike, rider in ride.world.query(api.Rider) if rider.name == "Bandit"]
    assert ride.world.single(api.Standings).order == [ride.bike]
    api.crash(ride.world, bandit, by=ride.bike)
    ride.run(0.1)
    assert (len(ride.world.query(api.Rider)), ride.world.query(api.Attached)) == (1, [])
    assert (ride[api.Tally].takedowns, ride.mods.failures) == (1, [])


def test_the_bot_passes_its_own_tests(tmp_path):
    (tmp_path / "bot.py").write_text(BOTS["test_bot"], "utf-8")
    tests = [test for name, test in runpy.run_path(tmp_path / "bot.py").items() if name.startswith("test_")]
    assert [test() for test in tests] == [None, None]


@pytest.mark.slow
def test_the_search_finds_a_way_round_a_lap(tmp_path):
    until_a_lap = BOTS["search"].replace("    tried = ", "    if lap_s: break\n    tried = ")
    (tmp_path / "search.py").write_text(until_a_lap, "utf-8")
    assert runpy.run_path(tmp_path / "search.py")["lap_s"] < 120


@pytest.mark.slow
@pytest.mark.parametrize("name", [*LESSONS, "crosswind", "elimination", "blocker", "traffic", "police"])
def test_the_lessons_and_the_bundled_mods_pass_the_check(tmp_path, lesson, name):
    (tmp_path / "lesson.py").write_text(LESSONS.get(name, ""), "utf-8")
    findings = list(check_mod(str(tmp_path / "lesson.py") if name in LESSONS else name))
    assert [passed for passed, _ in findings] == [True] * (8 if name == "front_runner" else 4), findings


@pytest.mark.skipif(not (SHARED / "DESIGN.md").exists(), reason="../shared is absent")
def test_the_designs_example_runs_unchanged(tmp_path):
    (tmp_path / "wind.py").write_text(
        re.search(r"```python\n(.*?)```", (SHARED / "DESIGN.md").read_text(), re.S)[1]
    )
    ride = ModRide(tmp_path, mods=(str(tmp_path / "wind.py"),)).put(100, kmh=100).run(3)
    assert ride[RoadPosition].lateral_m > 0.3


def test_the_bundled_crosswind_blows(tmp_path):
    assert ModRide(tmp_path, mods=("crosswind",)).put(100, kmh=100).run(3)[RoadPosition].lateral_m > 0.3


def test_bundled_mods_use_the_api_alone():
    for path in (ROOT / "data/mods").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
        modules |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
        assert {each for each in modules if each.split(".")[0] not in sys.stdlib_module_names} <= {"game.api"}
    assert {"crosswind", "elimination", "blocker", "traffic"} <= {
        mod.name for mod in available() if mod.bundled
    }


def test_the_api_needs_no_graphics():
    block = "import sys; sys.modules.update(pygame=None, moderngl=None, slimgui=None); from game.api import *"
    assert subprocess.run([sys.executable, "-c", block], cwd=ROOT, timeout=60).returncode == 0


def test_the_reference_names_everything_and_gives_each_calls_true_arguments():
    assert [name for name in api.__all__ if not re.search(rf"`{name}\b", REFERENCE)] == []
    calls = [getattr(api, name) for name in api.__all__ if inspect.isfunction(getattr(api, name))]
    for kind in api.App, api.Road, api.Pen, api.Panel:
        calls += [member for name, member in vars(kind).items() if not name.startswith("_")]
    written = re.sub(r"=[^,)]*", "", REFERENCE)
    for call in calls:
        arguments = ", ".join(name for name in inspect.signature(call).parameters if name != "self")
        assert f"`{call.__name__}({arguments})`" in written


def test_the_fields_that_the_reference_promises_exist_and_the_bold_ones_are_the_writable_ones():
    rows = [
        (getattr(api, name, None), row)
        for name, row in re.findall(r"^\| `(\w+)` \| ([^|]*)", REFERENCE, re.M)
    ]
    records = {kind: re.sub(r"\([^)]*\)", "", row) for kind, row in rows if is_dataclass(kind)}
    assert set(records) == {getattr(api, name) for name in api.__all__ if is_dataclass(getattr(api, name))}
    for kind, row in records.items():
        assert set(re.findall(r"`([a-z]\w*)`", row)) <= {*dir(kind), *(each.name for each in fields(kind))}
        assert set(re.findall(r"\*\*`(\w+)`\*\*", row)) == set(WRITABLE.get(kind, ()))


def test_the_systems_that_the_reference_promises_exist(tmp_path):
    table = REFERENCE.partition("## The game's systems")[2]
    real = {(entry.phase.name, entry.short_name) for entry in ModRide(tmp_path).schedule.tick_systems}
    promised = {
        (phase, name)
        for phase, row in re.findall(r"^\| `([A-Z]+)` \| (.*)", table, re.M)
        for name in re.findall(r"`(\w+)`", row)
    }
    assert promised - real == {("CAMERA", "shake_cameras")}
