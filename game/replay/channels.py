"""The fields that a replay keeps: those that the picture, the HUD and the sound are made from."""

from components.bike import (
    Assists,
    Bike,
    Boost,
    Brakes,
    Footing,
    Gearbox,
    Grip,
    Pedals,
    Slipstream,
    Steering,
    Tyres,
)
from components.body import Body, Collider
from components.combat import DroppedWeapon, Falls, Guard, Stability, Stagger, Strike, Weapon
from components.props import Attached, Look, Noise, Origin, Prop
from components.race import PitStop, Progress, Race, Standings, Tally
from components.recovery import Recovery
from components.rival import Temper
from components.track import Neighbours, RoadPosition
from game.replay.records import Channel


def _axes(name: str, axes: str, step: float) -> dict[str, float]:
    return {f"{name}.{axis}": step for axis in axes}


# Kept in every frame, to the nearest step, and blended between frames.
_SMOOTH: dict[type, dict[str, float]] = {
    Race: {"clock_s": 1e-4},
    Body: _axes("position", "xyz", 0.001)
    | _axes("velocity", "xyz", 0.02)
    | _axes("orientation", "wxyz", 2e-4),
    RoadPosition: {"distance_m": 0.5},  # only a hint, for finding the right stretch of road
    Footing: {"front.compression_m": 0.002, "rear.compression_m": 0.002, "forward_mps": 0.1}
    | {"slip_mps": 0.1, "slip_ratio": 0.01}
    | _axes("normal", "xyz", 0.02),
    Steering: {"lean_rad": 0.004, "yaw_rps": 0.01, "looseness": 0.05, "wheelspin": 0.1},
    Pedals: {"throttle": 0.1, "brake": 0.05},
    Grip: {"along_mps2": 1.0},
    Gearbox: {"rpm": 25.0, "load": 0.1},
    Boost: {"charge": 0.005, "free_s": 0.05},
    Stability: {"value": 0.005, "bruise": 0.01},
    Bike: {"damage": 0.005},
    Tyres: {"heat": 0.01, "wear": 0.01, "grip": 0.005},
    Brakes: {"heat": 0.01, "power": 0.01},
    Slipstream: {"strength": 0.05},
    Assists: {"traction": 0.05},
    Progress: {"ridden_m": 2.0},
    Prop: dict.fromkeys(("distance_m", "lateral_m", "height_m"), 0.002)
    | {"turn_deg": 0.05, "speed_mps": 0.05, "drift_mps": 0.05},
    Look: {"pitch_deg": 0.05, "roll_deg": 0.05},
}
_STEADY = ("position", "orientation", "clock_s")  # their rates change slowly too

SMOOTH = {
    kind: [
        Channel(kind.__name__, path, step, 2 if path.startswith(_STEADY) else 1)
        for path, step in paths.items()
    ]
    for kind, paths in _SMOOTH.items()
}

# Kept exactly, whenever they change.
STEPPED: dict[type, tuple[str, ...]] = {
    Race: ("started", "outcome", "green_tick", "laps"),
    Standings: ("order", "gaps_s"),
    Bike: ("ridden",),
    Collider: ("ghost",),
    Footing: ("supported", "surface"),
    Gearbox: ("gear",),
    Boost: ("firing", "spent", "close_pass_tick"),
    Assists: ("lifting",),
    Strike: ("phase", "side", "move", "phase_tick", "landed_on"),
    Guard: ("up", "raised_tick", "parry_until_tick"),
    Weapon: ("name",),
    DroppedWeapon: ("name",),
    Stagger: ("until_tick", "reeling_until_tick", "winded_until_tick"),
    Falls: ("each",),
    Temper: ("victim", "kick_side", "move"),
    Neighbours: ("ahead", "behind"),
    Recovery: ("protected_until_tick",),
    PitStop: ("since_tick", "done", "saves_s"),
    Look: ("model", "paint", "scale"),
    Attached: ("bike", "to", "at", "turn_deg"),
    Noise: ("sound", "volume", "pitch"),
    Origin: ("active",),
    Tally: ("crashes", "kicks_landed", "swings_landed", "parries", "overtakes", "takedowns"),
    Progress: (
        *("lap", "lap_started_s", "lap_times_s", "finish_time_s", "eliminated_s", "place"),
        *("missed_gate", "wrong_way", "off_course", "score"),
    ),
}
STEP_NAMES = tuple(f"{kind.__name__}.{name}" for kind, names in STEPPED.items() for name in names)

# An entity with any of these is in the recording. A mod's entity is there for its place or its look.
RECORDED = (SMOOTH.keys() | STEPPED.keys()) - {Origin}
