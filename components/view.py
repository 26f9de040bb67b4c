"""Cameras, and how the race is shown. None of this is simulation state."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar, Literal, NamedTuple

from pyglm.glm import dquat, dvec3

from components.events import Takedown
from components.roles import Role, component
from components.specs import Span
from components.theme import Colour

Ink = tuple[float, float, float, float]  # red, green, blue and opacity, from 0 to 1


@dataclass(frozen=True, slots=True)
class Mount:
    """`data/view.toml` explains each figure."""

    behind_m: float
    height_m: float
    aim_height_m: float
    aim_ahead_m: float
    swing_s: float
    roll_share: float
    bearing_deg: float = 0.0
    aside_deg: float = 0.0
    zoom: float = 1.0
    glance_deg: float = 0.0
    on_rider: bool = False
    trackside: bool = False


@dataclass(frozen=True, slots=True)
class Quality:
    per_pixel: bool
    finish: Literal["none", "fxaa", "hdr"]
    samples: int
    shadow_pixels: int
    shadow_reach_m: tuple[float, ...]
    shadow_refresh_m: tuple[float, ...]
    cull_slack_m: float
    particle_share: float
    bike_sides: tuple[int, int, int]
    detail_m: float
    dense_m: float
    scenery_m: float
    trim_m: float
    fine_terrain_m: float
    road_m: float
    draw_m: float
    anisotropy: float


@dataclass(frozen=True, slots=True)
class Livery:
    number: int
    main: Colour
    trim: Colour
    stripes: tuple[float, float, float, float]
    crest: str = ""


@dataclass(frozen=True, slots=True)
class Shake:
    most_deg: float
    fade_s: float
    hit: float
    hitting: float
    block: float
    parry: float
    slam: float
    takedown: float
    crash: float
    off_road: float
    boost: float


@dataclass(frozen=True, slots=True)
class Posts:
    every_m: float
    past_m: float
    height_m: float
    frame_m: float
    fov_deg: Span
    after_finish_s: float


@dataclass(frozen=True, slots=True)
class Pacing:
    preset_frame_s: float
    scales: tuple[float, ...]
    spell_s: float
    least_frames: int
    late_above: float
    least_gain: float
    retry_s: Span


@component(Role.VIEW, frozen=True)
class ViewRules:
    fov_deg: Span
    fov_speed_mps: Span
    fov_boost_share: float
    look_into_bends_s: float
    ground_clearance_m: float
    hit_freeze_s: float
    shake: Shake
    posts: Posts
    player_cameras: tuple[str, ...]
    cameras: dict[str, Mount]
    pacing: Pacing
    qualities: dict[str, Quality]
    liveries: tuple[Livery, ...]

    def camera_after(self, mount: str) -> str:
        return self.player_cameras[(self.player_cameras.index(mount) + 1) % len(self.player_cameras)]


@dataclass(frozen=True, slots=True)
class Motion:
    """Camera effects that make some people queasy."""

    shake: bool = True
    roll: bool = True
    blur: bool = True
    zoom: bool = True


@component(Role.VIEW)
class Camera:
    target: int
    mount: str = "chase"
    viewport: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0)  # left, bottom, width, height of 1
    motion: Motion = field(default_factory=Motion)
    looking_back: bool = False
    settled: bool = False  # false makes the next frame a cut
    bearing_rad: float = 0.0
    climb: float = 0.0
    anchor_y: float = 0.0
    rush: float = 0.0  # 0 to 1, from speed and boost
    blur: float = 0.0
    jolt: float = 0.0  # 0 to 1, fading after a hit
    post: dvec3 | None = None  # where it stands, while it is a trackside camera
    position: dvec3 = field(default_factory=dvec3)
    orientation: dquat = field(default_factory=dquat)
    fov_deg: float = 60.0


@component(Role.VIEW)
class FrameBudget:
    """Costly work that comes round every few frames. It takes turns, so that no one frame has it all."""

    EARLIEST: ClassVar[float] = 0.75

    has_room: bool = True  # in this frame

    def take_turn(self, wear: float) -> bool:
        """Whether to renew something now. It must be at a `wear` of 1, and may be a little sooner."""
        is_due = wear >= (self.EARLIEST if self.has_room else 1.0)
        self.has_room &= not is_due
        return is_due


class Mood(Enum):
    TRIUMPH = auto()
    GAIN = auto()
    ESCAPE = auto()
    LOSS = auto()


class Callout(NamedTuple):
    """A large word about the fight. It has a place of its own, so that it hides no banner."""

    word: str
    note: str
    mood: Mood


@component(Role.VIEW)
class Hud:
    """On a camera that shows one."""

    visible: bool = True
    scale: float = 1.0
    miles: bool = False
    shared: bool = False  # the screen is split, so it shows less, and larger
    races: bool = True  # false leaves out the standings, times, feed and callouts, to make room for a lesson
    times_laps: bool = False  # the clock shows the lap's time, not the race's
    best_s: float | None = None
    banner: str = ""
    next_banner: str = ""  # takes the place of the next news's headline
    banner_note: str = ""
    banner_from_s: float = -1e9
    callout: Callout | None = None
    callout_from_s: float = 0.0
    feed: list[tuple[float, Takedown]] = field(default_factory=list)  # with when each came
    gate_times_s: dict[int, float] = field(default_factory=dict)  # into the current lap, by gate
    best_gate_times_s: dict[int, float] = field(default_factory=dict)
    gap_to_best_s: float | None = None


@component(Role.VIEW)
class Pose:
    """A rider's animation, eased from frame to frame."""

    wheel_rad: float = 0.0
    lean_rad: float = 0.0
    tuck: float = 0.0
    dive: float = 0.0  # the chassis' pitch under braking (positive) and drive
    wind: float = 0.0  # 0 to 1, from speed
    kick: float = 0.0  # -1 drawn back, 1 at full reach
    kick_side: int = 1
    swing: float = 0.0  # 0 with both hands on the bars, 1 in the midst of one
    arc: float = 0.0  # of the swing: 0 wound up, 1 at full reach, 2 followed through
    follow_through: float = 2.0  # where the arc will end; a guard knocks it back
    swing_side: int = 1
    hand: float = 1.0  # that has the weapon, from -1 for the left
    snatched: float = 0.0  # how far a stolen weapon has yet to fly, as a share, from the right positive
    guard: float = 0.0
    reel: float = 0.0
    glance: float = 0.0  # at a target, to the right positive
    flinch: float = 0.0  # towards the right positive
    cheer: float = 0.0
    frozen_s: float = 0.0


@component(Role.VIEW)
class Phantom:
    """A see-through bike that is only drawn: nothing can touch it, or ride in its slipstream."""

    opacity: float = 0.0
    contact: dvec3 = field(default_factory=dvec3)  # on the ground, between its tyres
    orientation: dquat = field(default_factory=dquat)
    station: int = 0
    pose: Pose = field(default_factory=Pose)
