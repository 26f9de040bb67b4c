"""`rampage host` and `rampage join`, as real processes on loopback."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from game.cli import main

BLIND = (
    "import sys; sys.modules.update(pygame=None, moderngl=None); from game.cli import main; sys.exit(main())"
)
RAMPAGE = sys.executable, "-c", BLIND
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@contextmanager
def running(*words):
    with subprocess.Popen([*RAMPAGE, *map(str, words)], **PIPES) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def hosting(*words):
    with running("host", "--bind", "127.0.0.1", "--port", "0", *words) as host:
        yield host, re.search(r"is (\S+)$", host.stderr.readline())[1]


@pytest.mark.slow
def test_a_race_with_no_graphics_library_prints_the_same_results_at_both_ends(oval_file, tmp_path):
    replay, race = tmp_path / "online.replay", ("--laps", 1, "--riders", 3, "--players", 1, "--races", 1)
    with hosting(oval_file, *race, "--password", "pässword", "--json", "--record", replay) as (host, code):
        with running("join", code, "--headless", "--json") as refused:
            assert "wrong password" in refused.communicate(timeout=60)[1] and refused.returncode == 1
        with running("join", code, "--headless", "--json", "--password", "pässword") as bot:
            joined = json.loads(bot.communicate(timeout=120)[0])
        results, log = host.communicate(timeout=30)
    assert (host.returncode, bot.returncode) == (0, 0) and "Bot joined from 127.0.0.1" in log
    assert set(joined.pop("net")) == {"ping_ms", "correction_p99_m"} and joined == json.loads(results)
    assert main(["replay", str(replay), "--verify"]) == 0


@pytest.mark.slow
def test_whoever_runs_the_host_can_remove_a_player_and_end_the_game():
    with hosting("--players", 8) as (host, code), running("join", code, "--headless", "--name", "Eve") as bot:
        assert "Eve joined" in host.stderr.readline()
        host.communicate("remove eve\nquit\n", timeout=30)
        assert "removed you" in bot.communicate(timeout=30)[1] and (host.returncode, bot.returncode) == (0, 1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["host", "--riders", "50"], "at most 20"),
        (["host", "--bind", "nonsense"], "is not an address"),
        (["host", "nowhere"], "no track called"),
        (["host", "--players", "9"], "from 1 to 8"),
        (["join", "no such place", "--headless"], "neither a join code nor an address"),
    ],
)
def test_mistakes_get_one_message(capsys, words, message):
    assert main(words) == 2 and message in capsys.readouterr().err
