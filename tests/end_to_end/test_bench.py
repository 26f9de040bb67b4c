import json
from types import SimpleNamespace

import pygame
import pytest

from components.race import Progress
from game.cli import main
from game.commands.output.frame_times import Bench
from game.desktop.display import open_display
from systems.schedule import Phase
from tests.support import roads
from tests.support.desktop import needing_gl, playing


@pytest.mark.slow
def test_it_reports_a_real_race_and_leaves_the_users_folder_alone(oval_file, home, capsys):
    with needing_gl(open_display((64, 64))):
        pass
    flags = "--seconds 0.5 --ticks-per-frame 12 --size 160x90 --quality low --riders 3 --players 2 --json"
    assert main(["bench", str(oval_file), *flags.split()]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["valid"] and (report["preset"], report["size"], report["players"]) == ("low", [160, 90], 2)
    assert (
        4 <= report["frames"] <= 6
        and report["draw_calls"]["mean"] > 20
        and report["triangles"]["mean"] > 9999
    )
    assert 0 < sum(report["system_ms_per_frame"].values()) < report["frame_ms"]["mean"]
    assert not home.exists()


def pause(game):
    game.key("ESCAPE", True)


def minimise(game):
    pygame.event.post(pygame.event.Event(pygame.WINDOWMINIMIZED))


def stall(game):
    game[Progress].last_gate_tick = game.world.tick - 21 * 120


@pytest.mark.parametrize(
    ("spoil", "reason"), [(pause, "paused"), (minimise, "frames were drawn"), (stall, "stalled")]
)
@pytest.mark.slow
def test_a_spoilt_sample_says_so(spoil, reason):
    with playing(roads.straight(), riders=1, autopilot=True, scenes=False) as game:
        game.play(3.2, drawing=False).play(1 / 30, drawing=True)
        due = game.world.tick + 12
        game.race.session.schedule.add_system(
            lambda world, dt: world.tick == due and spoil(game), Phase.RECOVERY
        )
        report = Bench(game.window, game.race, 6).run(1.0)
    assert not report["valid"] and reason in report["invalid_because"][0]


@pytest.mark.slow
def test_the_frame_rate_counts_the_time_that_the_card_is_behind(monkeypatch):
    with playing(roads.straight(), riders=1, autopilot=True, scenes=False) as game:
        game.play(3.2, drawing=False).play(1 / 30, drawing=True)
        clock, context = SimpleNamespace(now_s=0.0), game.window.display.gpu.context
        monkeypatch.setattr("game.commands.output.frame_times.perf_counter", lambda: clock.now_s)
        monkeypatch.setattr(
            game.window.display, "present", lambda: setattr(clock, "now_s", clock.now_s + 0.01)
        )
        monkeypatch.setattr(context, "finish", lambda: setattr(clock, "now_s", clock.now_s + 2.0))
        report = Bench(game.window, game.race, 6).run(1.0)
    assert report["mean_fps"] == pytest.approx(report["frames"] / (0.01 * report["frames"] + 2.0), abs=0.1)
