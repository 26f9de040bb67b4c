"""Rampage as a Gymnasium environment: `gymnasium.make("game.gym:Rampage-v0")`. docs/bots.md describes it."""

import math
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from game.api import (
    Bike,
    Body,
    Boost,
    Command,
    Footing,
    Grip,
    HeadlessRace,
    Progress,
    Road,
    RoadPosition,
    Stability,
    dot,
)

Figures = NDArray[np.float32]

STEP_TICKS = 6  # 20 decisions a second
BENDS_AHEAD_M = (5, 15, 30, 45, 60, 80, 100, 130, 160)
RIDERS_SEEN, SEEN_WITHIN_M = 3, 50.0
NO_RIDER = (1.0, 0.0, 0.0)  # fills the places of any who are not in sight
OWN_FIGURES = 9
# What an observation of 1 stands for.
FAST_MPS, SLIDING_MPS, GRIPPY_MPS2, TIGHT_M, ACROSS_M = 70.0, 20.0, 40.0, 10.0, 10.0
REWARD_M, CRASH_COST = 100.0, 1.0


class RampageEnv(gymnasium.Env[Figures, Figures]):
    """One player's bike. Its keyword arguments are those of `HeadlessRace`."""

    def __init__(self, render_mode: None = None, laps: int = 1, **race: Any) -> None:
        self.race = HeadlessRace(laps=laps, **race)
        size = OWN_FIGURES + len(BENDS_AHEAD_M) + 3 * RIDERS_SEEN
        self.observation_space = gymnasium.spaces.Box(-1.0, 1.0, (size,), np.float32)
        self.action_space = gymnasium.spaces.Box(-1.0, 1.0, (4,), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Figures, dict[str, Any]]:
        super().reset(seed=seed)
        self.race.reset(int(self.np_random.integers(2**32)))
        return self._observe(), self._info()

    def step(self, action: Figures) -> tuple[Figures, float, bool, bool, dict[str, Any]]:
        race, (steer, pedal, boost, strike) = self.race, np.nan_to_num(action).clip(-1.0, 1.0).tolist()
        progress, bike = race.world.get(race.bike, Progress), race.world.get(race.bike, Bike)
        before_m, was_ridden = progress.ridden_m, bike.ridden
        command = Command(
            max(pedal, 0.0), max(-pedal, 0.0), steer, boost=boost > 0.0, reset=progress.missed_gate
        )
        command.swing, command.guard = strike > 0.5, strike < -0.5
        race.step(command, STEP_TICKS)
        reward = (progress.ridden_m - before_m) / REWARD_M - CRASH_COST * (was_ridden and not bike.ridden)
        return self._observe(), reward, not progress.racing, race.is_over and progress.racing, self._info()

    def _observe(self) -> Figures:
        world, bike = self.race.world, self.race.bike
        road, at, footing = Road(world), world.get(bike, RoadPosition), world.get(bike, Footing)
        here, forward = road.at(at.distance_m), world.get(bike, Body).forward
        own = [
            footing.forward_mps / FAST_MPS,
            footing.slip_mps / SLIDING_MPS,
            at.lateral_m / (here.right_m if at.lateral_m > 0.0 else here.left_m) / 2,
            math.atan2(dot(forward, here.right), dot(forward, here.forward)) / math.pi,
            world.get(bike, Grip).available_mps2 / GRIPPY_MPS2,
            world.get(bike, Boost).charge,
            world.get(bike, Stability).value,
            footing.supported,
            world.get(bike, Bike).ridden,
        ]
        bends = [road.at(at.distance_m + metres).curvature * TIGHT_M for metres in BENDS_AHEAD_M]
        others = [
            (
                gap_m / SEEN_WITHIN_M,
                (there.lateral_m - at.lateral_m) / ACROSS_M,
                (theirs.forward_mps - footing.forward_mps) / SLIDING_MPS,
            )
            for other, there, theirs in world.query(RoadPosition, Footing)
            if other != bike and abs(gap_m := road.gap(at.distance_m, there.distance_m)) < SEEN_WITHIN_M
        ]
        others.sort(key=lambda each: abs(each[0]))
        nearest = [*others, *[NO_RIDER] * RIDERS_SEEN][:RIDERS_SEEN]
        figures = [*own, *bends, *(each for rider in nearest for each in rider)]
        return np.array(figures, np.float32).clip(-1.0, 1.0)

    def _info(self) -> dict[str, Any]:
        progress = self.race.world.get(self.race.bike, Progress)
        return {"ridden_m": progress.ridden_m, "place": progress.place, "time_s": self.race.world.time}


gymnasium.register("Rampage-v0", entry_point=f"{__name__}:RampageEnv")
