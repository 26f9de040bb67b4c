"""Made-up places: a mountain pass, and a small harbour town with its map and its height tile."""

import math

import numpy as np

from game.tracks.formats.survey import to_degrees


def gpx(path, points, origin):
    """Rows of east, north and perhaps height."""
    height = "<ele>{:.1f}</ele>".format
    rows = zip(to_degrees(np.array(points)[:, :2], origin).tolist(), points, strict=True)
    body = "".join(
        f'<trkpt lat="{lat:.7f}" lon="{lon:.7f}">{"".join(map(height, point[2:]))}</trkpt>'
        for (lon, lat), point in rows
    )
    path.write_text(f"<gpx><trk><name>{path.stem}</name><trkseg>{body}</trkseg></trk></gpx>")
    return path


def mountain_pass(foot_m=2100.0, legs=8, leg_m=330.0, grade=0.085):
    """A long traverse, and then hairpins up the same hillside, which rises to the north."""
    spots = [(east, 40 * math.sin(east / 130)) for east in range(-900, 0, 15)]
    for leg in range(legs):
        way, north = (-1) ** leg, 46.0 * leg
        spots += [(leg_m * (0.5 - way * (0.5 - step / 22)), north + 14 * step / 22) for step in range(22)]
        turns = (math.pi * step / 6 for step in range(6))
        spots += [
            (leg_m * (way > 0) + way * 16 * math.sin(turn), north + 30 - 16 * math.cos(turn))
            for turn in turns
        ]
    along_m = np.append(0.0, np.hypot(*np.diff(spots[:-6], axis=0).T).cumsum())
    return np.column_stack([spots[:-6], foot_m + grade * along_m]).tolist()


# The town: a road runs east for 1.2 km, 60 m north of the shore, through a tunnel and over a river.
ORIGIN = 7.999, 43.5  # just short of the edge of a tile
ROAD = [(east, 0.0) for east in range(-600, 601, 50)]
TUNNEL_M, BRIDGE_M, HILL_GRADE = (-300, -150), (200, 250), 0.2


def town_map(path):
    nodes, ways = [], []

    def way(spots, is_closed=False, **tags):
        numbers = [
            nodes.index(each) if each in nodes else (nodes.append(each), len(nodes) - 1)[1] for each in spots
        ]
        ways.append(([each + 1 for each in numbers + numbers[:1] * is_closed], tags))

    def box(west, south, east, north, **tags):
        way([(west, south), (east, south), (east, north), (west, north)], True, **tags)

    ends = -600, *TUNNEL_M, *BRIDGE_M, 600
    for first, last, tags in zip(
        ends, ends[1:], ({}, {"tunnel": "yes"}, {}, {"bridge": "yes"}, {}), strict=False
    ):
        way(
            [each for each in ROAD if first <= each[0] <= last], highway="primary", name="Quay Street", **tags
        )
    way([(50, 0.0), (50, 120)], highway="residential", name="Hill Lane")
    way([(-2000, -60), (2000, -60)], natural="coastline")
    way([(225, 300), (225, -50)], waterway="river", width="20")
    box(-20, 4, 10, 40, building="yes", height="31")  # in the way of the race's road
    box(-260, -15, -200, 15, building="yes")  # over the tunnel
    box(400, 30, 412, 40, building="house")
    box(300, 60, 560, 260, landuse="forest")
    box(-560, 30, -360, 260, landuse="farmland")
    box(-100, -200, 150, -58, leisure="marina")
    nodes.append((100.0, 150.0))
    place = '<tag k="place" v="village"/><tag k="name" v="Port &amp; Pine"/>'
    text = [
        f'<node id="{number}" lat="{lat:.7f}" lon="{lon:.7f}">{place * (number == len(nodes))}</node>'
        for number, (lon, lat) in enumerate(to_degrees(np.array(nodes, dtype=float), ORIGIN).tolist(), 1)
    ]
    for number, (refs, tags) in enumerate(ways, 1):
        parts = [f'<nd ref="{each}"/>' for each in refs] + [
            f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()
        ]
        text.append(f'<way id="{number}">{"".join(parts)}</way>')
    path.write_text('<?xml version="1.0"?>\n<osm version="0.6">\n' + "\n".join(text) + "\n</osm>\n")
    return path


def town_tiles(folder):
    """A slope from the shore, with a knoll over the tunnel, and a void."""
    paths = []
    for west in 7, 8:
        lat, lon = np.meshgrid(np.linspace(44, 43, 1201), np.linspace(west, west + 1, 1201), indexing="ij")
        east, north = (lon - ORIGIN[0]) * 80_850, (lat - ORIGIN[1]) * 111_100
        knoll = 30 * np.exp(-((east + 225) ** 2 + north**2) / 60**2)
        heights = np.where(north > -60, ((north + 60) * HILL_GRADE).clip(max=900) + knoll, 0).astype(">i2")
        heights[590, 1190:1195] = -32768
        paths.append(folder / f"N43E00{west}.hgt")
        heights.tofile(paths[-1])
    return tuple(paths)
