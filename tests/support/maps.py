"""Made-up maps and height tiles. Points are complex: east + i·north, in metres."""

import math
from xml.sax.saxutils import quoteattr

import numpy as np
import pygame

from game.tracks.formats.survey import to_degrees
from tests.support import surveys

ORIGIN = surveys.HOME[::-1]
RING = 200 * np.exp(1j * np.linspace(0, math.tau, 41))


def square(middle, side):
    return middle + side / 2 * np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j, -1 - 1j])


class Map:
    """Ways that pass through one point share a node there. A tag's `__` is a colon."""

    def __init__(self, origin=ORIGIN, sign=1):
        self.origin, self.sign = origin, sign
        self.ids, self.nodes, self.ways, self.relations = {}, {}, [], []

    def node(self, spot, **tags):
        key = round(spot.real, 2), round(spot.imag, 2)
        if key not in self.ids:
            number = self.ids[key] = self.sign * (len(self.ids) + 1)
            ((lon, lat),) = to_degrees(np.array([key], dtype=float), self.origin)
            self.nodes[number] = f'<node id="{number}" lat="{lat:.7f}" lon="{lon:.7f}">{_tags(tags)}</node>'
        return self.ids[key]

    def way(self, spots, **tags):
        number = self.sign * (len(self.ways) + 1)
        refs = "".join(f'<nd ref="{self.node(spot)}"/>' for spot in spots)
        self.ways.append(f'<way id="{number}">{refs}{_tags(tags)}</way>')
        return number

    def road(self, spots, **tags):
        return self.way(spots, highway="secondary", **tags)

    def multipolygon(self, outer, inner=(), **tags):
        roles = [*((way, "outer") for way in outer), *((way, "inner") for way in inner)]
        members = "".join(f'<member type="way" ref="{way}" role="{role}"/>' for way, role in roles)
        number = self.sign * (len(self.relations) + 1)
        self.relations.append(
            f'<relation id="{number}">{members}{_tags(tags | {"type": "multipolygon"})}</relation>'
        )

    def text(self, order=list):
        items = "\n".join(order([*self.nodes.values(), *self.ways, *self.relations]))
        return f'<?xml version="1.0" encoding="UTF-8"?>\n<osm version="0.6">\n{items}\n</osm>\n'

    def save(self, path):
        path.write_text(self.text(), encoding="utf-8")
        return path


def _tags(tags):
    return "".join(f'<tag k="{key.replace("__", ":")}" v={quoteattr(value)}/>' for key, value in tags.items())


def town(name="Ringstraße", **options):
    """One of everything, round a ring road."""
    made = Map(**options)
    made.road(RING, name=name)
    made.road([-500 - 300j, -300j], ref="B 7;E 60", name="Rue de l'Été")
    made.road([-300j, 400 - 350j], ref="B 7", tunnel="yes")
    made.way(square(0, 20), building="church", height="31 m", roof__shape="gabled", building__colour="#f80")
    made.multipolygon([made.way(square(60, 40))], [made.way(square(60, 10))], building="apartments")
    made.way(square(300j, 100), landuse="forest")
    made.way([-400 + 400j, 400 + 400j], waterway="river")
    made.way([-2000 - 3000j, 2000 - 3000j], natural="coastline")
    made.way([-450j, -480j], man_made="pier")
    made.way(square(100 - 480j, 50), leisure="marina")
    made.node(30j, natural="tree")
    made.node(-50, place="village", name="1066")
    return made


def as_pbf(source, path):
    import osmium

    with osmium.SimpleWriter(osmium.io.File(path, "pbf"), overwrite=True) as writer:
        for each in osmium.FileProcessor(source):
            writer.add(each)
    return path


def tile(height_at, west=8, south=46, side=1201):
    """The bytes of a tile, from a function of longitude and latitude."""
    steps = np.linspace(0, 1, side)
    heights = height_at(west + steps[None, :], south + 1 - steps[:, None])
    return np.broadcast_to(np.round(heights), (side, side)).astype(">i2").tobytes()


def ride_and_town(folder, name="Ringstraße"):
    (folder / "ride.gpx").write_text(surveys.gpx(RING))
    return folder / "ride.gpx", town(name).save(folder / "town.osm")


def drop(game, *paths):
    for path in paths:
        pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=str(path)))
    return game.play()
