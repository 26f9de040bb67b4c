"""The manual, and docs/architecture.md above all, is held to the code."""

import configparser
import re
from pathlib import Path

from game.race.schedule import add_simulation
from game.tracks.catalogue import load_track
from systems.schedule import Phase, Schedule

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")


def test_its_layers_are_those_that_import_linter_holds():
    (contracts := configparser.ConfigParser()).read(ROOT / ".importlinter")
    held = re.findall(r"\w+", contracts["importlinter:contract:game"]["layers"])
    table = PAGE.partition("## Inside `game/`")[2].partition("## A session")[0]
    listed = [
        name for cell in re.findall(r"^\| (`.*?) \|", table, re.M) for name in re.findall(r"`(\w+)", cell)
    ]
    assert ["__main__", *listed] == held


def test_its_phases_are_the_schedules_and_no_plain_race_has_a_watcher():
    assert re.findall(r"[A-Z]{2,}", "".join(re.findall(r"^    each .*", PAGE, re.M))) == [
        each.name for each in Phase
    ]
    add_simulation(schedule := Schedule())
    assert not any(entry.only_watches for entry in schedule.tick_systems)


def test_its_session_runs_as_printed(capsys):
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.S)[0], {})
    assert capsys.readouterr().out == "You False\n"


def test_systems_are_added_only_by_the_schedule_or_by_a_plugins_register():
    for path in (path for folder in ("game", "systems") for path in (ROOT / folder).rglob("*.py")):
        if path != ROOT / "game/race/schedule.py":
            for function in re.split(r"\bdef ", path.read_text(encoding="utf-8"))[1:]:
                if re.search(r"schedule\.add_system\(", function):
                    assert function.startswith(("register(", "register_saves(")), path


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_every_link_in_the_manual_leads_to_a_file_or_heading_of_the_project():
    for page in ROOT / "README.md", *(ROOT / "docs").glob("*.md"):
        text = page.read_text(encoding="utf-8")
        assert "../shared" not in text, page
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / name if name else page
            assert target.exists() and (not anchor or anchor in anchors(target)), (page, name, anchor)


def test_the_manuals_track_builds(tmp_path):
    page = (ROOT / "docs/tracks.md").read_text(encoding="utf-8")
    (tmp_path / "oval.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.S)[1], encoding="utf-8")
    assert 1000 < load_track(str(tmp_path / "oval.toml")).ribbon.length_m < 1120
