"""Timing a real race, frame by frame, in the real window."""

import sys
from collections import defaultdict
from statistics import fmean
from time import perf_counter, thread_time
from typing import Any

from components.clock import TICK_HZ, TICK_S
from components.race import Outcome, Progress, Race
from game.desktop.window import Window
from game.screens.race.riding import RaceScreen

STALLED_S = 20.0  # without a gate, for the player's bike
LEAST_DRAWN = 0.98


class Bench:
    def __init__(self, window: Window, race: RaceScreen, ticks_per_frame: int | None) -> None:
        """Without `ticks_per_frame`, the race keeps to the wall's clock."""
        self._window, self._race, self._fixed_s = window, race, (ticks_per_frame or 0) * TICK_S
        self._frames_s: list[float] = []
        self._own_s: list[float] = []
        self._loads: list[tuple[int, int]] = []  # draw calls and triangles, for the frames that were drawn
        self._systems_s: defaultdict[str, float] = defaultdict(float)
        self._faults: dict[str, None] = {}

    def run(self, seconds: float) -> dict[str, Any]:
        """From the green light, for so long on the race's clock."""
        world, frame_s = self._race.session.world, 0.0
        race = world.single(Race)
        while self._is_racing() and race.clock_s < seconds:
            if not race.started:
                self._wait_for_card()
            frame_s = self._frame(frame_s, counts=race.started)
            if world.tick - world.get(self._race.bike, Progress).last_gate_tick > STALLED_S * TICK_HZ:
                self._faults["the race stalled"] = None
        return self._report(race.clock_s, self._wait_for_card())

    def _wait_for_card(self) -> float:
        """Off screen, nothing holds the game to the card's pace, and it can fall many seconds behind."""
        started = perf_counter()
        self._window.display.gpu.context.finish()
        return perf_counter() - started

    def _is_racing(self) -> bool:
        session, screens = self._race.session, self._window.stack.screens
        if not all(session.world.get(bike, Progress).racing for bike in session.bikes):
            return False
        if session.world.single(Race).outcome is Outcome.STALLED:
            self._faults["the race stalled"] = None
        if screens[-1:] != [self._race] or self._race.wants_pointer:
            self._faults["the race was paused" if screens else "the window was closed"] = None
        return not self._faults

    def _frame(self, last_s: float, counts: bool) -> float:
        world = self._race.session.world
        gpu, before_s = self._window.display.gpu, dict(world.system_total_s)
        gpu.draw_calls = gpu.triangles = 0
        started, own_started = perf_counter(), thread_time()
        self._window.frame(self._fixed_s or last_s)
        frame_s, own_s = perf_counter() - started, thread_time() - own_started
        if counts:
            self._frames_s.append(frame_s)
            self._own_s.append(own_s)
            self._loads += [(gpu.draw_calls, gpu.triangles)] * (gpu.draw_calls > 0)
            for name, total_s in world.system_total_s.items():
                self._systems_s[name] += total_s - before_s.get(name, 0.0)
        return frame_s

    def _report(self, race_s: float, behind_s: float) -> dict[str, Any]:
        renderer, setup, count = self._window.renderer, self._race.session.setup, len(self._frames_s)
        if not count or len(self._loads) < LEAST_DRAWN * count:
            self._faults[f"only {len(self._loads)} of {count} frames were drawn"] = None
        frames_s, own_s = sorted(self._frames_s) or [0.0], sorted(self._own_s) or [0.0]
        calls, triangles = zip(*(self._loads or [(0, 0)]), strict=True)
        by_cost = sorted(self._systems_s.items(), key=lambda pair: -pair[1])
        return {
            "valid": not self._faults,
            "invalid_because": list(self._faults),
            "track": setup.track.id,
            "riders": setup.riders,
            "players": setup.players,
            "preset": renderer.preset,
            "renderer": renderer.card,
            "size": renderer.target.size,
            "race_s": round(race_s, 2),
            "frames": count,
            "mean_fps": _rate(frames_s, behind_s),
            "slowest_1_percent_fps": _rate(frames_s[-max(count // 100, 1) :]),
            "frame_ms": _spread(frames_s),
            "main_thread_cpu_ms": _spread(own_s),
            "draw_calls": {"mean": round(fmean(calls)), "most": max(calls)},
            "triangles": {"mean": round(fmean(triangles)), "most": max(triangles)},
            "peak_memory_mb": peak_memory_mb(),
            "system_ms_per_frame": {name: round(1000 * total_s / count, 4) for name, total_s in by_cost},
        }


def peak_memory_mb() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    units_per_mb = 2**20 if sys.platform == "darwin" else 2**10
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_per_mb)


def _rate(frames_s: list[float], behind_s: float = 0.0) -> float:
    return round(len(frames_s) / (sum(frames_s) + behind_s), 1) if any(frames_s) else 0.0


def _spread(sorted_s: list[float]) -> dict[str, float]:
    p99_s = sorted_s[int(0.99 * (len(sorted_s) - 1))]
    figures = {"mean": fmean(sorted_s), "p99": p99_s, "worst": sorted_s[-1]}
    return {name: round(1000 * seconds, 2) for name, seconds in figures.items()}
