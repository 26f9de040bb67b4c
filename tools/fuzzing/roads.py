"""Track files and road files. A reader makes a spoilt file with `case`, and then puts it to `use`."""

import json
import math
import tomllib

import numpy as np

from components.body import Body
from components.race import Race
from game.race.setup import RaceSetup
from game.session.session import Session
from game.tracks.catalogue import load_track, preview
from tests.support import roads, surveys
from tools.fuzzing.damage import as_toml, spoil_bytes, spoil_lines, spoil_values

BUILT_SHARE, LONGEST_BUILT_M = 0.25, 20_000
TURNS = np.linspace(0.0, math.tau, 60)
LOOP = 130 * np.cos(TURNS) + 80j * np.sin(TURNS)
STAGE = 100 * TURNS + 40j * np.sin(TURNS)
EVERY_KEY = {
    **{"kind": "circuit", "theme": "forest", "seed": 3, "width": 14.0, "barriers": "left"},
    **{"run_off": 8.0, "easing": 6.0, "reverse": False},
    "landmarks": [{"model": "grandstand", "at": 90.0, "side": "left", "length": 60.0, "text": "GO"}],
}


def ride(session, ticks=40):
    session.world.single(Race).green_tick = 0
    for _ in range(ticks):
        session.tick()
    for _, body in session.world.query(Body):
        assert all(map(math.isfinite, body.position)), "a bike is nowhere"


class Road:
    def use(self, dice, path):
        reverse = dice.random() < 0.2
        seen = preview(str(path), reverse)
        assert np.isfinite(seen.outline).all(), "the outline is not finite"
        if dice.random() < BUILT_SHARE and seen.length_m < LONGEST_BUILT_M:
            ride(Session(RaceSetup(load_track(str(path), reverse=reverse), riders=2)))


class Toml(Road):
    name = "road.toml"

    def __init__(self):
        points = [
            {"x": 0.0, "y": 0.0, "height": 0.0, "left": 6.0, "right": 7.0},
            {"x": 0.0, "y": 200.0, "radius": 40.0, "bank": 3.0, "bridge": True, "barriers": "none"},
            {"x": 200.0, "y": 260.0, "height": 5.0, "width": 12.0},
        ]
        oval = tomllib.loads(roads.OVAL_TOML)
        self.seeds = oval, oval | EVERY_KEY, oval | {"kind": "stage", "points": points}

    def case(self, dice):
        seed = dice.choice(self.seeds)
        if dice.random() < 0.5:
            return as_toml(spoil_values(dice, seed)).encode()
        return dice.choice((spoil_bytes, spoil_lines))(dice, as_toml(seed).encode())


class Csv(Road):
    name = "road.csv"

    def __init__(self):
        def table(header, row, spots):
            rows = (row.format(x=x, y=y, z=index / 9) for index, (x, y) in enumerate(spots))
            return "\n".join([header, *rows]).encode()

        loop, stage = ([(spot.real, spot.imag) for spot in spots] for spots in (LOOP, STAGE))
        self.seeds = (
            table("# x_m,y_m,w_tr_right_m,w_tr_left_m", "{x:.2f},{y:.2f},6.0,6.5", loop[:-1]),
            table("x;y;height;width;bank", "{x:.2f};{y:.2f};{z:.1f};12;2", stage),
            table("lon,lat,ele", "{x},{y},{z:.1f}", surveys.degrees(LOOP)),
        )

    def case(self, dice):
        return dice.choice((spoil_bytes, spoil_lines))(dice, dice.choice(self.seeds))


class Gpx(Csv):
    name = "road.gpx"

    def __init__(self):
        route = surveys.gpx_of(f"<rte><name>Pass</name>\n{surveys.gpx_points(STAGE, tag='rtept')}</rte>")
        self.seeds = surveys.gpx(LOOP, 500 + np.sin(TURNS)).encode(), route.encode()


class Kml(Csv):
    name = "road.kml"

    def __init__(self):
        self.seeds = (surveys.kml(STAGE, 500 + TURNS).replace(".0 ", ".0\n").encode(),)


class Kmz(Kml):
    name = "road.kmz"

    def case(self, dice):
        return spoil_bytes(dice, surveys.zipped(doc_kml=self.seeds[0]))


class Tcx(Csv):
    name = "road.tcx"

    def __init__(self):
        self.seeds = (surveys.tcx(STAGE, 500 + TURNS).encode(),)


class Fit(Road):
    name = "road.fit"

    def case(self, dice):
        return spoil_bytes(dice, surveys.fit(STAGE, 500 + TURNS))


class GeoJson(Road):
    name = "road.geojson"

    def __init__(self):
        loop, stage = surveys.degrees(LOOP), [[*spot, 300.0] for spot in surveys.degrees(STAGE)]
        halves = {"type": "MultiLineString", "coordinates": [stage[:31], stage[30:]]}
        feature = {"type": "Feature", "properties": {"name": "Pass"}, "geometry": halves}
        self.seeds = (
            {"type": "LineString", "coordinates": loop},
            {"type": "FeatureCollection", "features": [feature]},
            {"type": "GeometryCollection", "geometries": [{"type": "Polygon", "coordinates": [loop]}]},
        )

    def case(self, dice):
        return spoil_json(dice, dice.choice(self.seeds))


def spoil_json(dice, document, counts=(1, 1, 2, 4)):
    if dice.random() < 0.25:
        return spoil_bytes(dice, json.dumps(document).encode())
    return json.dumps(spoil_values(dice, document, counts)).encode()
