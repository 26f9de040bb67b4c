"""A map's nodes, relations and ways, through osmium. They may be in any order."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from components.track import Floats
from game.base.errors import UserError
from game.base.progress import OnProgress, give_way
from game.base.words import printable
from game.tracks.maps.osm_chunks import Chunk, chunks_of, damaged, too_large

MAX_NODES, MAX_WAYS, MAX_NEW_NODES = 32_000_000, 5_000_000, 2_000_000
MAX_WAY_NODES = 100_000  # OpenStreetMap itself allows 2,000
NODE_BYTES = 16
WKB_HEADER_BYTES = 9
NEW_NODE = re.compile(rb"""\sid=["']-""")
LOCATED_WAY = re.compile(rb"<nd [^<>]{0,60}lat=")

Visit = Callable[[Any], object]  # given one of osmium's objects, which lasts only for the call


class MapReader:
    """Call `read_nodes`, and then `read_ways`."""

    def __init__(self, path: Path) -> None:
        import osmium

        self.path = path
        self._table = osmium.index.create_map("sparse_mem_array")
        self._locator = osmium.NodeLocationsForWays(self._table)
        self._locator.ignore_errors()
        self._wkb = osmium.geom.WKBFactory()
        self._new_nodes: dict[int, tuple[float, float]] = {}  # negative ids, which the table refuses

    def read_nodes(self, keys: tuple[str, ...], visit: Visit, progress: OnProgress) -> None:
        """Find where every node is, and visit the nodes and relations that have any of these keys."""
        import osmium

        kinds = osmium.osm.NODE | osmium.osm.RELATION if keys else osmium.osm.NODE
        for chunk in self._chunks(progress, b"node", b"relation"):
            self._read(chunk, kinds, visit, self._locator, osmium.filter.KeyFilter(*keys or ["\1"]))
            if chunk.format == "osm" and NEW_NODE.search(chunk.content):
                self._read(chunk, osmium.osm.NODE, self._keep_if_new)
            if self._table.used_memory() > MAX_NODES * NODE_BYTES:
                raise too_large(self.path, f"{MAX_NODES:,} nodes")
            if len(self._new_nodes) > MAX_NEW_NODES:
                raise too_large(self.path, f"{MAX_NEW_NODES:,} nodes with negative ids")

    def read_ways(self, keys: tuple[str, ...], visit: Visit, progress: OnProgress) -> Iterator[None]:
        """Visit the ways that have any of these keys, or all if none is given. Yields after each chunk."""
        import osmium

        count, filters = 0, [osmium.filter.KeyFilter(*keys)] if keys else []
        for chunk in self._chunks(progress, b"way"):
            is_located = chunk.format == "osm" and LOCATED_WAY.search(chunk.content)  # Overpass's `out geom`
            count += self._read(chunk, osmium.osm.WAY, visit, *filters, *[self._locator] * (not is_located))
            if count > MAX_WAYS:
                raise too_large(self.path, f"{MAX_WAYS:,} ways")
            yield

    def runs_of(self, way: Any) -> list[Floats]:
        """Its longitudes and latitudes: one run, or several or none where the map lacks some of its nodes."""
        import osmium

        if len(way.nodes) > MAX_WAY_NODES:
            raise UserError(f"{self.path}: way {way.id} has more than the limit of {MAX_WAY_NODES:,} nodes")
        try:
            packed = bytes.fromhex(self._wkb.create_linestring(way, osmium.geom.ALL))
            return [np.frombuffer(packed, offset=WKB_HEADER_BYTES).reshape(-1, 2)]
        except (osmium.InvalidLocationError, RuntimeError):
            runs: list[list[tuple[float, float]]] = [[]]
        for node in way.nodes:
            if spot := (node.lon, node.lat) if node.location.valid() else self._new_nodes.get(node.ref):
                runs[-1].append(spot)
            elif runs[-1]:
                runs.append([])
        return [np.array(run) for run in runs if len(run) > 1]

    def _keep_if_new(self, node: Any) -> None:
        if node.id < 0 and node.location.valid():
            self._new_nodes[node.id] = node.lon, node.lat

    def _chunks(self, progress: OnProgress, *elements: bytes) -> Iterator[Chunk]:
        for chunk in chunks_of(self.path):
            if chunk.may_hold(*elements):
                yield chunk
                give_way()
            progress(chunk.share, "Reading the map")

    def _read(self, chunk: Chunk, kinds: Any, visit: Visit, *handlers: Any) -> int:
        import osmium

        count, source = 0, osmium.io.FileBuffer(chunk.content, chunk.format)
        with self._explaining(chunk), osmium.io.Reader(source, kinds) as reader:
            for each in osmium.OsmFileIterator(reader, *handlers):
                count += 1
                if getattr(each, "visible", False):
                    visit(each)
        return count

    @contextmanager
    def _explaining(self, chunk: Chunk) -> Iterator[None]:
        import osmium

        try:
            yield
        except (RuntimeError, ValueError, IndexError, OverflowError, osmium.InvalidLocationError) as error:
            cause = printable(str(error))
            if found := re.search(r"at line (\d+), column \d+: (.*)", cause):
                line = chunk.first_line + int(found[1]) - 1
                raise UserError(f"{self.path}, line {line}: not valid XML: {found[2]}") from None
            raise damaged(self.path, cause) from None
