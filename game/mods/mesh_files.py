"""A glTF or OBJ file becomes one `Skin` for each texture."""

import logging
import math
import re
import warnings
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from components.art import MOST_TRIANGLES, Mesh, Skin
from components.track import Floats
from game.base.files import as_text, read_bytes
from game.base.libraries import import_lxml
from game.mods.failures import ModError
from game.mods.own_files import OwnFiles

SUFFIXES, TEXT_SUFFIXES = (".glb", ".gltf", ".obj"), (".gltf", ".obj", ".mtl")
MOST_TEXTURES, LARGEST_TEXTURE, KEPT_TEXTURE = 16, 8192, 1024  # in one file; pixels along a side
CREASE_RAD = math.radians(40)
COMPRESSED = re.compile(rb'"extensionsRequired"\s*:\s*\[[^\]]*"(\w*(?:draco|meshopt|basisu)\w*)"')


class _Neighbours:
    """Gives trimesh the files that a model refers to. It swallows our errors, so they are kept here."""

    def __init__(self, files: OwnFiles, path: Path) -> None:
        self._files, self._path = files, path
        self.faults: list[ModError] = []

    def get(self, name: str) -> bytes:
        try:
            return _content(self._files.find(unquote(name.strip()), self._path))
        except ModError as fault:
            self.faults.append(fault)
            raise

    __getitem__ = get


def _content(path: Path) -> bytes:
    """The loader takes text as plain UTF-8."""
    raw = read_bytes(path)
    return as_text(path, raw).encode() if path.suffix.lower() in TEXT_SUFFIXES else raw


def read_mesh(part: Mesh, files: OwnFiles) -> list[Skin]:
    path = files.find(part.file)
    if path.suffix.lower() not in SUFFIXES:
        raise ModError(f"{path.name}: a Mesh is a file that ends in {', '.join(SUFFIXES)}")
    raw, neighbours = _content(path), _Neighbours(files, path)
    if packing := COMPRESSED.search(raw):
        raise ModError(f"{path.name}: it needs {packing[1].decode()}. Export it again without compression")
    try:
        with warnings.catch_warnings(action="ignore"):
            skins = _skins(part, list(_pieces(path, raw, neighbours)))
    except ModError as fault:
        raise ModError(f"{path.name}: {fault}") from None
    except Exception as error:  # trimesh raises errors of any kind
        if neighbours.faults:
            raise neighbours.faults[0] from None
        raise ModError(f"{path.name}: it cannot be read as a model ({error!r:.120})") from None
    if neighbours.faults:
        raise neighbours.faults[0]
    if not skins:
        raise ModError(f"{path.name}: it has no triangles")
    return skins


def _pieces(path: Path, raw: bytes, neighbours: _Neighbours) -> Iterator[Any]:
    """Each mesh, where the file's scene puts it."""
    import_lxml()  # before trimesh does
    import trimesh

    logging.getLogger("trimesh").setLevel(logging.CRITICAL)
    resolver: Any = neighbours
    scene: Any = trimesh.load_scene(BytesIO(raw), path.suffix[1:].lower(), resolver, process=False)
    nodes = [
        (scene.geometry[name], place) for place, name in map(scene.graph.get, scene.graph.nodes_geometry)
    ]
    nodes = [(mesh, place) for mesh, place in nodes if isinstance(mesh, trimesh.Trimesh) and len(mesh.faces)]
    if (count := sum(len(mesh.faces) for mesh, _ in nodes)) > MOST_TRIANGLES:
        raise ModError(f"it has {count:,} triangles, and the limit is {MOST_TRIANGLES:,}")
    yield from nodes


def _skins(part: Mesh, pieces: list[Any]) -> list[Skin]:
    # Both formats have a model face +Z, and ours face the other way.
    cos, sin = -math.cos(math.radians(part.turn_deg)), -math.sin(math.radians(part.turn_deg))
    turn = np.array([(cos, 0.0, sin), (0.0, 1.0, 0.0), (-sin, 0.0, cos)])
    by_image: dict[int, tuple[Any, list[Floats], list[np.ndarray]]] = {}
    for mesh, place in pieces:
        image, corners, triangles = _surface(mesh)
        axes = place[:3, :3].T @ turn
        corners[:, :3] = (corners[:, :3] @ axes + place[:3, 3] @ turn) * part.scale + part.at
        corners[:, 3:6] = corners[:, 3:6] @ np.linalg.pinv(axes).T
        _, kept_corners, kept_triangles = by_image.setdefault(id(image), (image, [], []))
        kept_triangles.append(
            triangles[:, :: 1 if np.linalg.det(axes) > 0 else -1] + sum(map(len, kept_corners))
        )
        kept_corners.append(corners)
    if len(by_image) > MOST_TEXTURES:
        raise ModError(f"it has more than the limit of {MOST_TEXTURES} textures")
    style = {name: getattr(part, name) for name in ("colour", "gloss", "glows", "halo_m", "mirrored")}
    skins = []
    for image, rows, faces in by_image.values():
        corners = np.vstack(rows).astype("<f4")
        if not (np.isfinite(corners).all() and np.abs(corners[:, :3]).max() < 1e4):
            raise ModError("it has a point that is not a number, or is over 10 km from its origin")
        skins.append(
            Skin(corners.tobytes(), np.vstack(faces).astype("<u4").tobytes(), *_texture(image), **style)
        )
    return skins


def _surface(mesh: Any) -> tuple[Any, Floats, np.ndarray]:
    """Its texture or None, its corners as a `Skin` has them, and its triangles."""
    visual, triangles = mesh.visual, np.asarray(mesh.faces)
    material, uv = getattr(visual, "material", None), getattr(visual, "uv", None)
    image = getattr(material, "baseColorTexture", None) or getattr(material, "image", None)
    if uv is None or len(uv) != len(mesh.vertices):
        image, uv = None, np.zeros((len(mesh.vertices), 2))
    colours = _tint(material, image) * _vertex_colours(mesh)
    corners = np.hstack(
        [mesh.vertices, mesh.vertex_normals, np.broadcast_to(colours, mesh.vertices.shape), uv]
    )
    # A file may have no normals, or smooth ones on a box. A corner that strays gets its face's.
    faces = np.repeat(mesh.face_normals, 3, axis=0)
    is_creased = (faces * corners[triangles.ravel(), 3:6]).sum(axis=1) < math.cos(CREASE_RAD)
    creases = corners[triangles.ravel()[is_creased]]
    creases[:, 3:6] = faces[is_creased]
    flat = triangles.flatten()
    flat[is_creased] = len(corners) + np.arange(len(creases))
    corners, triangles = np.vstack([corners, creases]), flat.reshape(-1, 3)
    if getattr(material, "doubleSided", False):
        backs = corners * np.repeat((1.0, -1.0, 1.0), (3, 3, 5))
        corners, triangles = (
            np.vstack([corners, backs]),
            np.vstack([triangles, triangles[:, ::-1] + len(corners)]),
        )
    is_cut_out = getattr(material, "alphaMode", "MASK") in ("MASK", "BLEND")
    if image is not None and not is_cut_out:
        image.info["opaque"] = True
    return image, corners, triangles


def _tint(material: Any, image: Any) -> Floats:
    """Linear. An OBJ's colour is for a surface that has no texture."""
    if (factor := getattr(material, "baseColorFactor", None)) is not None:
        return np.asarray(factor[:3] / 255)
    if image is None and (diffuse := getattr(material, "diffuse", None)) is not None:
        return np.asarray(np.square(diffuse[:3] / 255))
    return np.ones(3)


def _vertex_colours(mesh: Any) -> Floats:
    """Beside a material they are glTF's, which are linear."""
    if mesh.visual.kind == "vertex":
        return np.asarray(np.square(mesh.visual.vertex_colors[:, :3] / 255))
    if (colours := getattr(mesh.visual, "vertex_attributes", {}).get("color")) is None:
        return np.ones(3)
    return np.asarray(colours[:, :3] / (np.iinfo(colours.dtype).max if colours.dtype.kind == "u" else 1.0))


def _texture(image: Any) -> tuple[bytes, int]:
    if image is None:
        return b"", 0
    if max(image.size) > LARGEST_TEXTURE:
        raise ModError(f"it has a texture of more than the limit of {LARGEST_TEXTURE} pixels along a side")
    kept = (image.convert("RGB") if image.info.get("opaque") else image).convert("RGBA")
    kept.thumbnail((KEPT_TEXTURE, KEPT_TEXTURE))
    return np.asarray(kept)[::-1].tobytes(), kept.width
