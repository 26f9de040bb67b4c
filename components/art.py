"""What mods add for the eye and the ear: models, sounds, marks, and changes of light."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, NamedTuple

from pyglm.glm import dvec3

from components.fight_rules import StrikeRule
from components.roles import Role, component
from components.theme import Colour, Theme
from components.view import Ink

Triple = tuple[float, float, float]  # metres right, up and back: a model faces -Z, and stands on its origin
CORNER_FLOATS, MOST_TRIANGLES = 11, 200_000  # in one model


@dataclass(frozen=True, slots=True)
class Part:
    _: KW_ONLY
    colour: Colour | None = None  # None takes the `Look`'s paint
    gloss: float = 0.0  # 0 matte, to 1 like glass
    glows: bool = False
    halo_m: float = 0.0  # the radius of a lamp's glare, seen from the end of the model that it is on
    mirrored: bool = False  # and a second one, on the other side


@dataclass(frozen=True, slots=True)
class Box(Part):
    size: Triple
    at: Triple = (0.0, 0.0, 0.0)  # its centre


@dataclass(frozen=True, slots=True)
class Ball(Part):
    size: Triple  # its three diameters
    at: Triple = (0.0, 0.0, 0.0)


@dataclass(frozen=True, slots=True)
class Rod(Part):
    """A cylinder or, with an `end_radius`, a cone."""

    start: Triple
    end: Triple
    radius: float
    end_radius: float | None = None


@dataclass(frozen=True, slots=True)
class Hull(Part):
    """A smooth body through cross-sections of (z, bottom, top, half width), from nose to tail."""

    sections: Sequence[tuple[float, float, float, float]]
    squareness: float = 4.0  # 2 is an ellipse, and 12 nearly a box
    taper: float = 0.0  # positive narrows the top


@dataclass(frozen=True, slots=True)
class Slab(Part):
    """A flat-faced body, from the corners of its side view: (z, y, half width), in order round it."""

    outline: Sequence[tuple[float, float, float]]


@dataclass(frozen=True, slots=True)
class Mesh(Part):
    """A glTF or OBJ file among the mod's own, with its colours and textures. A `colour` tints them."""

    file: str
    scale: float = 1.0
    at: Triple = (0.0, 0.0, 0.0)
    turn_deg: float = 0.0  # to the right


@dataclass(frozen=True, slots=True)
class Skin(Part):
    """What a `Mesh` is read into, one for each texture. It is all bytes, so that a replay can keep it."""

    corners: bytes  # rows of CORNER_FLOATS: position, normal, linear colour, and place in the texture
    triangles: bytes
    texture: bytes = b""  # RGBA, from the bottom row
    texture_width: int = 0


@dataclass(frozen=True, slots=True)
class ModWeapon:
    rule: StrikeRule
    model: str | None
    sound: str | None  # of a hit


class Text(NamedTuple):
    text: str
    at: tuple[float, float] | dvec3  # on the screen, or in the world
    size: float
    ink: Ink
    align: Literal["left", "centre", "right"]


class Plate(NamedTuple):
    box: tuple[float, float, float, float]
    ink: Ink
    share: float | None  # a gauge's


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    ink: Ink


class Line(NamedTuple):
    start: dvec3
    end: dvec3
    width_m: float
    ink: Ink


@dataclass(slots=True)
class Sketch:
    """What the mods drew for one camera, in this frame."""

    bike: int
    width: float
    height: float
    marks: list[Text | Plate | Dot] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    label_of: Callable[[str], str] | None = None  # what this view's player presses for an action


@component(Role.VIEW)
class Art:
    """What the running mods ask of the renderer. A race without mods has none."""

    models: dict[str, tuple[Part, ...]] = field(default_factory=dict)
    painters: list[Callable[[Sketch], None]] = field(default_factory=list)
    theme: Theme | None = None  # in place of the track's own
    sketches: dict[int, Sketch] = field(default_factory=dict)  # by the camera's entity
    sounds: dict[str, bytes] = field(default_factory=dict)  # one channel of 16-bit floats
    weapons: dict[str, ModWeapon] = field(default_factory=dict)
    label_of: Callable[[int, str], str] | None = None  # by seat and action, where there are devices
    usual_keys: dict[str, str] = field(default_factory=dict)  # by action, where there are none
