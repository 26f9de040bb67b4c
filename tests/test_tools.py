"""The scripts in tools/, which nothing else would notice breaking."""

import importlib
import itertools
import os
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

import tools
from game.career.rules import find_event
from game.tracks.catalogue import load_track
from tests.support.hands import LOOP
from tools import career

ROOT = Path(__file__).resolve().parents[1]
MODULES = [each.name for each in pkgutil.walk_packages(tools.__path__, "tools.")]
NEED_UNIX = ("tools.fuzz", "tools.long_roads", "tools.versus_stk")
ON_LOOP = "load = tool.load_track; tool.load_track = lambda *_, **__: load('loop.toml')"

# By script: its arguments, a statement that shortens it, and some of what it prints.
SHORT_RUNS = {
    "fuzz": ("--readers checkpoint incident profile replay ghost --case 0", "", "ghost: 1 cases"),
    "gallery": ("loop.toml --only contact_sheets --quality low", "", "sheet-loop-1.png"),
    "mod_costs": ("", f"{ON_LOOP}; tool.TICKS = tool.POLLS = 5", "blocker"),
    "soak": (
        "--races 1 --jobs 1 --minutes 0",
        "tool.built = lambda _: tool.load_track('loop.toml')",
        "1 races, 0 faults",
    ),
    "time_travel": ("loop.toml 1", "tool.main = partial(tool.main, *sys.argv[1:])", "worst scrubs"),
    "traffic": (
        "",
        "tool.COSTED_TICKS = 120; tool.main = lambda: tool.cost(tool.load_track('loop.toml'))",
        "A tick",
    ),
}


@pytest.mark.parametrize("name", MODULES)
def test_every_module_imports(name):
    if sys.platform == "win32" and name in NEED_UNIX:
        pytest.skip("needs Unix's process figures")
    importlib.import_module(name)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="most need the offscreen driver")
@pytest.mark.parametrize("name", SHORT_RUNS)
def test_a_short_run_reaches_its_end(name, tmp_path):
    """In a process of its own, as they change the environment."""
    arguments, shortening, expected = SHORT_RUNS[name]
    (tmp_path / "loop.toml").write_text(LOOP)
    lines = "import sys", "from functools import partial", f"import tools.{name} as tool", shortening
    command = [sys.executable, "-c", "\n".join([*lines, "sys.exit(tool.main())"]), *arguments.split()]
    env = os.environ | {"PYTHONPATH": str(ROOT), "SDL_VIDEODRIVER": "offscreen"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert expected in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("event_id", ["one-for-sorrow", "club-cup"])
def test_the_career_script_is_paid_and_placed(event_id, store, tmp_path, monkeypatch):
    (path := tmp_path / "loop.toml").write_text(LOOP)
    track, (tier, event) = load_track(str(path)), find_event(event_id)
    monkeypatch.setattr(career, "built", lambda name, reverse: track)
    career.enter(store, tier, event, itertools.count())
    assert len(store.profile.career.paid) == len(event.tracks)
    assert event_id in store.profile.career.results
    assert not store.profile.cup_runs
