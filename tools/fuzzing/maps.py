"""Maps and height tiles."""

import bz2
import gzip
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import shapely

from game.base.errors import UserError
from game.tracks.maps.hgt_file import read_heights
from game.tracks.maps.named_road import road_named, roads_in
from game.tracks.maps.osm_file import read_features
from tests.support import maps
from tests.support.surveys import zipped
from tools.fuzzing.bombs import filled, numbered
from tools.fuzzing.damage import spoil_bytes, spoil_lines

OPENING, LINE = '<osm version="0.6">', np.array([[-200.0, 0.0], [200.0, 0.0]])
TAGS = (
    *({"highway": "primary", "name": "A", "oneway": flow} for flow in ("yes", "no", "-1")),
    *({"highway": "primary"}, {"highway": "primary", "junction": "roundabout"}, {}, {"building": "yes"}),
    *({"natural": "water"}, {"natural": "coastline"}, {"man_made": "pier"}),
)


def scribbled(dice, ways=12, nodes=6, tags=TAGS):
    """Ways at random among a few spots, so that they touch, cross and repeat."""
    made, size = maps.Map(), dice.choice((8, 60, 300))
    for _ in range(ways):
        spots = [
            size * complex(dice.randint(-4, 4), dice.randint(-4, 4)) for _ in range(dice.randint(1, nodes))
        ]
        made.way(spots + spots[: dice.randint(0, 1)], **dice.choice(tags))
    for _ in range(3):
        made.multipolygon(
            *(dice.sample(range(1, ways + 3), dice.randint(0, 5)) for _ in "oi"), natural="wood"
        )
    if dice.random() < 0.3:
        del made.nodes[dice.choice(list(made.nodes))]
    return made


def tangle(count, nodes, **tags):
    def make():
        made, random = maps.Map(), np.random.default_rng(0)
        spots = random.uniform(-300, 300, (2000, 2)) @ (1, 1j)
        for _ in range(count):
            made.way(np.resize(random.choice(spots, nodes), nodes + 1), **tags)
        return made.text().encode()

    return make


def varint(number):
    return bytes([number & 127 | 128]) + varint(number >> 7) if number > 127 else bytes([number])


def field(number, content):
    return varint(number << 3 | 2) + varint(len(content)) + content


def block(kind, content, told=None):
    blob = b"\x10" + varint(told or len(content)) + field(3, zlib.compress(content))
    label = field(1, kind) + b"\x18" + varint(len(blob))
    return len(label).to_bytes(4) + label + blob


def dense_nodes(count, blocks, padding=0):
    def make():
        nodes = b"".join(field(number, b"\2" * count) for number in (1, 8, 9))
        noise = np.random.default_rng(0).bytes(padding)
        strings = field(1, b"") + b"".join(field(1, noise[at : at + 1000]) for at in range(0, padding, 1000))
        data = block(b"OSMData", field(1, strings) + field(2, field(2, nodes)))
        return block(b"OSMHeader", field(4, b"DenseNodes")) + data * blocks

    return make


class Osm:
    name = "town.osm"
    bombs = (
        *(filled(unit, OPENING, "</osm>") for unit in (" ", "<a>", "<node ", '<way id="1"><nd ref="1"/>')),
        filled('<nd ref="1"/>', f'{OPENING}<way id="1">', "</way></osm>", size=15_000_000),
        numbered('<tag k="{}" v=""/>', 600_000, f'{OPENING}<relation id="1">', "</relation></osm>"),
        lambda: gzip.compress(OPENING.encode()) + gzip.compress(b'<node id="1"/>' * 10**6) * 500,
        lambda: bz2.compress(OPENING.encode()) + bz2.compress(b" " * 10**7) * 5000,
        tangle(20, 2000, natural="water"),
        tangle(1000, 2, highway="primary", name="A", oneway="yes"),
        tangle(10_000, 2, highway="primary", name="A", oneway="yes"),
    )

    def case(self, dice):
        if dice.random() < 0.5:
            return scribbled(dice).text().encode()
        text = maps.town(sign=dice.choice((1, -1))).text().replace("><", ">\n<").encode()
        if dice.random() < 0.2:
            return spoil_bytes(dice, dice.choice((gzip, bz2)).compress(text))
        return dice.choice((spoil_bytes, spoil_lines))(dice, text)

    def use(self, dice, path):
        with suppress(UserError):
            for road in roads_in(path)[:2]:
                assert np.isfinite(road.outline).all(), "the outline is not finite"
                assert len(road_named(path, road.name).points) > 1, "the road is a point"
        features = read_features(path, maps.ORIGIN, LINE, 900.0)
        for each in (*features.buildings, *features.areas):
            assert shapely.Polygon(each.rings[0], each.rings[1:]).is_valid, "a polygon is not valid"


class Pbf(Osm):
    name = "town.osm.pbf"
    bombs = (
        dense_nodes(8000, 100_000),
        dense_nodes(8000, 10_000, 1000),
        dense_nodes(10**7, 100),
        dense_nodes(0, 10**6),
    )

    def case(self, dice):
        import osmium

        with tempfile.TemporaryDirectory() as folder:
            # Unpacked, so that damage gets past the checksum.
            path, made = Path(folder, "a"), dice.choice((maps.town(), scribbled(dice)))
            with osmium.SimpleWriter(osmium.io.File(path, "pbf,pbf_compression=none")) as writer:
                for each in osmium.FileProcessor(made.save(Path(folder, "a.osm"))):
                    writer.add(each)
            return spoil_bytes(dice, path.read_bytes())


class Hgt:
    name = "N46E008.hgt.zip"
    bombs = (
        lambda: zipped(N46E008_hgt=bytes(500_000_000)),
        lambda: gzip.compress(bytes(10**7)) * 1000,
        lambda: zipped(**{f"N{north}E008_hgt": bytes(2 * 3601**2) for north in range(10, 50)}),
        lambda: gzip.compress(b"\0\1" + b"\x80\0" * (3601**2 - 1)),
    )

    def __init__(self):
        self.tile = maps.tile(
            lambda lon, lat: np.where(np.sin(lon * 90) * np.sin(lat * 70) > 0.9, -32768, lat * 9)
        )
        self.packed = gzip.compress(self.tile), zipped(N46E008_hgt=self.tile)

    def case(self, dice):
        return spoil_bytes(dice, dice.choice((self.tile, *self.packed)))

    def use(self, dice, path):
        heights = read_heights([path]).at(np.random.default_rng(0).uniform((8, 46), (9, 47), (1000, 2)))
        assert not (np.abs(heights) > 10_000).any(), "a height is absurd"
