"""Roads from a seed."""

import hashlib
import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base import tuning
from game.base.errors import UserError
from game.cli import main
from game.mods.figures import check_theme
from game.race.setup import RaceSetup
from game.replay.file import read_replay
from game.session.headless.sim import simulate
from game.tracks.catalogue import find_track, load_track, preview
from game.tracks.generator.roads import Wish, generated_text
from game.tracks.generator.rules import generator_rules
from game.tracks.themes import Looks, load_theme, seeded_theme

THEMES = list(generator_rules().themes)


def test_a_seed_gives_this_very_file_on_every_platform():
    """A change to the generator or its figures changes the career's roads, and what every code means."""
    texts = "".join(generated_text(Wish(seed)) for seed in range(6))
    assert hashlib.sha256(texts.encode()).hexdigest()[:12] == "6592e9b14cfe"


@settings(max_examples=15)
@given(
    st.integers(-(2**70), 2**70),
    st.sampled_from(["circuit", "stage"]),
    st.sampled_from(THEMES),
    st.integers(20, 60),
)
def test_any_road_is_as_asked_and_has_every_kind_of_phrase(seed, kind, theme, hundreds_m):
    wish = Wish(seed, kind, theme, hundreds_m / 10)
    road, phrases = preview(wish.name), set(re.findall(r"  # (\w+)", generated_text(wish)))
    assert (road.closed, road.theme.split("/")[0]) == (kind == "circuit", theme)
    assert road.length_m == pytest.approx(100 * hundreds_m, rel=0.01)
    assert all(phrases & set(kinds) for kinds in [("opening",), *generator_rules().musts[1:]])


@pytest.mark.parametrize(
    "theme", [THEMES[0], *(pytest.param(each, marks=pytest.mark.slow) for each in THEMES[1:])]
)
def test_rivals_get_round_one(theme):
    track = load_track(f"road:5:circuit:{theme}:2")
    report = simulate(RaceSetup(track, laps=1, riders=2, combat=False))
    assert [(each["finished"], each["recoveries"], each["crashes"]) for each in report["riders"]] == [
        (True, 0, 0)
    ] * 2
    assert len(track.landmarks) >= 3


def test_the_command_writes_what_the_name_stands_for_and_replaces_nothing(tmp_path, capsys):
    words = ["track", "generate", "--seed", "7", "--kind", "stage", "-o", str(tmp_path / "a.toml")]
    assert main(words) == 0
    assert (tmp_path / "a.toml").read_bytes() == find_track("road:7:stage").read_bytes()
    assert (main(words), main([*words, "--force"]), main([*words, "--force", "--length", "nan"])) == (2, 0, 2)
    assert "2 to 30 km" in capsys.readouterr().err


def test_a_road_comes_back_if_the_cache_is_emptied_and_a_wrong_theme_is_named():
    find_track("road:7").unlink()
    assert find_track("road:7").is_file()
    with pytest.raises(UserError, match="desert"):
        find_track("road:7:stage:dessert")


def test_a_landmark_with_no_room_is_left_out_only_if_the_file_allows_it(tmp_path):
    text = generated_text(Wish(5, "stage", "desert", 2.0))
    crowded = "".join(f'{{ model = "banner", at = {at_m} }},' for at_m in range(300, 1900, 20))
    (path := tmp_path / "a.toml").write_text(
        text := text.replace("\nlandmarks = [", f"\nlandmarks = [{crowded}")
    )
    assert 0 < sum(each.model == "banner" for each in load_track(str(path)).landmarks) < 80
    path.write_text(text.replace("fit_landmarks = true", ""))
    with pytest.raises(UserError, match="would stand on"):
        load_track(str(path))


def test_asking_for_a_road_by_another_name_does_not_save_it_again():
    os.utime(path := find_track("road:8"), (1, 1))
    assert (find_track(Wish(8).name), path.stat().st_mtime) == (path, 1)


@pytest.mark.parametrize("theme", THEMES)
def test_no_two_of_forty_seeds_in_a_row_look_the_same(theme):
    themes = {load_theme(seeded_theme(theme, seed)) for seed in range(-20, 20)}
    assert len(themes) == 40
    for each in themes:
        check_theme(each)


def test_a_look_moves_nothing_solid(tmp_path):
    text = generated_text(Wish(1, "stage", "forest", 2.0)).replace('"both"', '"none"')
    tracks = []
    for theme in "forest", "/".join(["forest", *tuning.load("looks", Looks).looks]):
        (path := tmp_path / "a.toml").write_text(re.sub(r'theme = ".*"', f'theme = "{theme}"', text))
        tracks.append(load_track(str(path)))
    plain, dressed = tracks
    assert (plain.revision, plain.solids) == (dressed.revision, dressed.solids)
    assert {each.model for each in plain.patches} != {each.model for each in dressed.patches}


def test_a_wrong_look_is_named_at_its_line(tmp_path):
    (path := tmp_path / "a.toml").write_text(
        generated_text(Wish(1, theme="forest")).replace("autumn", "autum")
    )
    with pytest.raises(UserError, match=r"line 5: unknown look 'autum'.*autumn"):
        preview(str(path))


@pytest.mark.slow
def test_a_replay_keeps_the_look(tmp_path):
    track = load_track("road:1:circuit:forest:2")
    simulate(RaceSetup(track, laps=1, riders=1), record=(path := tmp_path / "a.replay"))
    assert load_theme(read_replay(path).track.theme) == load_theme(track.theme) != load_theme("forest")
