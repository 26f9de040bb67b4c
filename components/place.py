"""A real place round a road, ready to be drawn. Colours are sRGB, and rows of corners are x, y, z."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float32]


class Front(IntEnum):
    """What a wall has on it."""

    BARE = 0
    HOUSE = 1
    FLATS = 2
    BALCONIES = 3
    OFFICE = 4
    MASONRY = 5
    SLOPING = 6  # masonry whose top is at `top` at its first end, and at `ground` at its second


@dataclass(frozen=True, slots=True)
class Sign:
    text: str
    foot: tuple[float, float, float]
    ahead: tuple[float, float]  # x, z: the way that those who read it are going
    is_place: bool  # rather than a street


@dataclass(frozen=True, slots=True)
class FarLand:
    """A grid that grows coarser towards the horizon, and lies under the terrain where there is any."""

    x: Table
    z: Table
    heights: Table
    tints: NDArray[np.uint8]  # as the terrain's


@dataclass(frozen=True, slots=True)
class Place:
    walls: Table  # x and z of each end, with the outside on the right; bottom, ground, top; colour; `Front`
    roofs: Table  # three corners and a colour
    paving: Table  # three corners: side streets
    banks: Table  # three corners: ground that lies over the terrain, behind walls and above tunnels
    water: Table  # three corners
    boats: Table  # the stern, the way that it points, and its length
    closures: Table  # of side streets: a point, the way along the street, and its width
    signs: tuple[Sign, ...]
    tints: NDArray[np.uint8]  # for each vertex of each tile: a colour, and how much of it
    verge_tints: NDArray[np.uint8]  # for each row of the road
    far: FarLand
