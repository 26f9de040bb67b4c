"""What is heard and felt. None of this is simulation state."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from components.roles import Role, component
from components.specs import Span

SAMPLE_HZ = 48_000

Beat = tuple[float, float, float]  # of a rumble: seconds, and the heavy and the light motor's speed


class Sound(StrEnum):
    # Loops.
    PULLING = auto()
    COASTING = auto()
    CRACKLE = auto()
    WIND = auto()
    SQUEAL = auto()
    GRAVEL = auto()
    RAIN = auto()
    SPRAY = auto()
    SCRAPE = auto()
    BOOST = auto()
    WHIRL = auto()
    MUSIC = auto()
    FROM_A_MOD = auto()  # or played once
    # Played once.
    SHIFT = auto()
    IGNITE = auto()
    WHOOSH = auto()
    MISS = auto()
    HIT = auto()
    PUNCH = auto()
    CLANK = auto()
    BONK = auto()
    LASH = auto()
    BLOCK = auto()
    PARRY = auto()
    STEAL = auto()
    PICK_UP = auto()
    GUARD_BROKEN = auto()
    SLAM = auto()
    TAKEDOWN = auto()
    IMPACT = auto()
    CRASH = auto()
    COUNT = auto()
    GO = auto()
    LAP = auto()
    FINISH = auto()
    MENU_MOVE = auto()
    MENU_CHOOSE = auto()


@dataclass(frozen=True, slots=True)
class Tone:
    """A request for a sound."""

    sound: Sound
    gain: float = 1.0
    pan: float = 0.0  # -1 left to 1 right
    source: int = 0  # tells one bike's engine from another's
    rpm: float = 0.0  # of an engine, as heard
    model: str = "stock"  # which engine
    pitch: float = 1.0  # of a wind-up, or of a mod's loop
    samples: bytes = b""  # a mod's, which `model` names


@dataclass(frozen=True, slots=True)
class Exhaust:
    """`data/sound.toml` explains each figure, here and below."""

    firings: tuple[tuple[float, float], ...]
    resonances: tuple[tuple[float, float, float], ...]
    pulse_cutoff_hz: Span
    roughness: Span


@dataclass(frozen=True, slots=True)
class EngineSoundRules:
    for_redline_rpm: float
    flywheel_rpm_per_s: float
    clutch_rpm: float
    load_response_s: float
    shift_cut_s: float
    idle_gain: float
    crackle_rpm: Span
    crackle_fade_s: float
    rivals_heard: int
    rival_gain: float
    detune: float


@dataclass(frozen=True, slots=True)
class Hearing:
    full_within_m: float
    fade_out_m: Span
    widest_pan: float
    sound_mps: float


@dataclass(frozen=True, slots=True)
class RideSoundRules:
    wind_mps: Span
    squeal_slip_mps: Span
    gravel_mps: Span
    shoulder_gravel: float
    scrape_mps: Span
    scrape_fade_s: float
    impact_mps: Span


@dataclass(frozen=True, slots=True)
class FightSoundRules:
    hits: dict[str, Sound]
    other_hit: Sound
    wind_up_rise: Annotated[float, Meta(ge=0.25, le=4.0)]
    harmless_gain: float
    threat_pan: float
    own_pan: float


@dataclass(frozen=True, slots=True)
class RumbleRules:
    jolt_fade_s: float
    dealt_share: float
    patterns: dict[Sound, tuple[Beat, ...]]
    curb: float
    rough: float
    slide: float
    boost: float


@dataclass(frozen=True, slots=True)
class Section:
    roots: tuple[int, ...]
    drums: str
    bass: str
    arpeggio: bool = False
    lead: str | None = None


@dataclass(frozen=True, slots=True)
class Score:
    beats_per_minute: float
    key_hz: float
    scale: tuple[int, ...]
    drums: dict[str, tuple[str, str, str]]
    lines: dict[str, str]
    sections: tuple[Section, ...]


@component(Role.VIEW)
class SoundSettings:
    """The player's choices. Volumes run from 0 to 1, and a change is heard at once."""

    master: float
    engine: float
    effects: float
    music: float
    rumble: bool


@component(Role.VIEW, frozen=True)
class SoundRules:
    defaults: SoundSettings
    paused_music: float
    levels: dict[Sound, float]
    exhausts: dict[str, Exhaust]
    engine: EngineSoundRules
    hearing: Hearing
    ride: RideSoundRules
    fight: FightSoundRules
    rumble: RumbleRules
    score: Score


@component(Role.VIEW)
class Listener:
    """On the camera through which the race is heard. Systems fill the two lists, and playback takes them."""

    loops: list[Tone] = field(default_factory=list)  # a loop that is left out of a frame fades away
    cues: list[Tone] = field(default_factory=list)  # sounds to start
    paused: bool = False
    count: int | None = None  # the countdown's last number
    boosting: bool = False
    scrape: float = 0.0


@component(Role.VIEW)
class EngineNote:
    """A bike's engine as it sounds, eased from frame to frame."""

    gear: int = 1
    rpm: float = 0.0
    load: float = 0.0
    cut_s: float = 0.0  # left of a gear shift's ignition cut
    unburnt: float = 0.0  # fuel in the exhaust, 0 to 1, which crackles once the throttle is shut


@dataclass(slots=True)
class Shudder:
    """A pattern of rumble that is being played."""

    beats: tuple[Beat, ...]
    strength: float
    age_s: float = 0.0


@component(Role.VIEW)
class Rumble:
    """Beside the listener: how hard a pad's two motors should run, from 0 to 1."""

    jolt: float = 0.0  # what is left of the last collision
    shudders: list[Shudder] = field(default_factory=list)
    heavy: float = 0.0
    light: float = 0.0
