"""Meshes that are slow to make, kept wherever the application keeps arrays between launches."""

from collections.abc import Callable

import numpy as np

from systems.render.models.mesh import Mesh

Arrays = dict[str, np.ndarray]
Keep = Callable[[str, object, Callable[[], Arrays]], Arrays]  # given a name, the inputs, and how to make them


def kept_meshes(keep: Keep, name: str, inputs: object, make: Callable[[], list[Mesh]]) -> list[Mesh]:
    fields = Mesh.__match_args__

    def as_arrays() -> Arrays:
        return {f"{field} {n}": getattr(mesh, field) for n, mesh in enumerate(make()) for field in fields}

    arrays = keep(name, inputs, as_arrays)
    return [Mesh(*(arrays[f"{field} {n}"] for field in fields)) for n in range(len(arrays) // len(fields))]
