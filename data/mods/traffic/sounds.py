"""Engines and horns. A loop has whole cycles of each of its notes, so that it has no seam."""

from functools import partial
from math import sin, tanh, tau

from game.api import App, Noise, Prop, World, play_sound

from .state import Vehicle

HEAVY_M = 6.0  # anything longer has a diesel and an air horn
LOOP_S, HORN_S, HORN_EDGE_S = 0.5, 0.7, 0.03
FIRING_HZ = {"car": 96, "heavy": 52}
USUAL_M = {"car": 4.5, "heavy": 8.5}  # a longer vehicle is deeper
IDLE_PITCH, PITCH_PER_MPS = 0.6, 0.025
PITCH_STEPS = 40  # to 1, so that a replay need not note every small change
HORN_HZ = {"car": (410, 505), "heavy": (185, 233)}


def add_sounds(app: App) -> None:
    for size in "car", "heavy":
        app.make_sound(f"{size} engine", partial(_engine, FIRING_HZ[size]), LOOP_S)
        app.make_sound(f"{size} horn", partial(_horn, *HORN_HZ[size]), HORN_S)


def engine_of(vehicle: Vehicle) -> str:
    return f"{_size(vehicle)} engine"


def rev(world: World, dt: float) -> None:
    for _, vehicle, prop, noise in world.query(Vehicle, Prop, Noise):
        pitch = (
            (IDLE_PITCH + PITCH_PER_MPS * abs(prop.speed_mps)) * USUAL_M[_size(vehicle)] / vehicle.length_m
        )
        noise.pitch = round(pitch * PITCH_STEPS) / PITCH_STEPS


def sound_horn(world: World, entity: int, vehicle: Vehicle) -> None:
    play_sound(world, f"{_size(vehicle)} horn", at=entity)


def _size(vehicle: Vehicle) -> str:
    return "heavy" if vehicle.length_m > HEAVY_M else "car"


def _engine(hz: float, time_s: float) -> float:
    turn = tau * hz * time_s
    return 0.4 * tanh(2.0 * sin(turn + 0.9 * sin(turn / 2)) + 0.6 * sin(3 * turn) + 0.3 * sin(7 * turn))


def _horn(low_hz: float, high_hz: float, time_s: float) -> float:
    swell = min(time_s / HORN_EDGE_S, (HORN_S - time_s) / HORN_EDGE_S, 1.0)
    return 0.35 * swell * (tanh(3 * sin(tau * low_hz * time_s)) + tanh(3 * sin(tau * high_hz * time_s)))
