"""The bikes and their rider. The origin is on the ground between the wheels; the nose points along -Z."""

from components.specs import BikeSpec
from systems.render.models.bike import bison, marlin, stock, wasp
from systems.render.models.bike.parts import CLOSE_SIDES, WHEEL_RADIUS_M, Bone, Shape, flame
from systems.render.models.bike.rider import jointed_rider
from systems.render.models.mesh import Mesh, merge

__all__ = ["SHAPES", "WHEEL_RADIUS_M", "Shape", "bike_and_rider", "shape_of"]

SHAPES = {"stock": stock.SHAPE, "wasp": wasp.SHAPE, "bison": bison.SHAPE, "marlin": marlin.SHAPE}
FLAMES = {Bone.FLAME: ((150, 210, 255), (255, 168, 48)), Bone.FREE_FLAME: ((210, 255, 220), (40, 235, 90))}


def shape_of(spec: BikeSpec) -> Shape:
    """A replay may name a model that this version does not have."""
    return SHAPES.get(spec.model, stock.SHAPE)


def bike_and_rider(shape: Shape, sides: int) -> Mesh:
    """`sides` is how finely round things are divided: about 16 close up, and 6 in the distance."""
    parts = shape.build(sides)
    for bone, colours in FLAMES.items():
        parts[bone] = merge(
            flame(*colours, 8 if sides >= CLOSE_SIDES else 4).moved((x, 0, 0)) for x, _, _ in shape.exhausts
        )
    return merge((mesh.on_bone(bone) for bone, mesh in parts.items()), jointed_rider(sides))
