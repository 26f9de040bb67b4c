"""Traits of the files that people really have. Each is one road, which must come out the same."""

import json
import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base import tuning
from game.base.errors import UserError
from game.tracks.layout.centreline import trace
from game.tracks.plan import Building
from game.tracks.roads.figures import ImportOptions
from game.tracks.roads.importing import import_road
from tests.support import surveys
from tests.support.surveys import gpx_of, gpx_points

EAST = np.linspace(0.0, 1200.0, 101)
ROAD, HEIGHTS = EAST + 90j * np.sin(EAST / 130), 980 + EAST / 30
LENGTH_M, CLIMB_M = surveys.length_of(ROAD), 40.0
GPX, LINE = surveys.gpx(ROAD, HEIGHTS), surveys.degrees(ROAD)
LINE_3D = [[*spot, height] for spot, height in zip(LINE, HEIGHTS.tolist(), strict=True)]
SOUTH_WEST = -33.4, -70.6


def imported(folder, name, content, **options):
    content = json.dumps(content) if isinstance(content, dict) else content
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return import_road(folder / name, ImportOptions(**options))


def table(header, row, home=surveys.HOME):
    places = zip(surveys.degrees(ROAD, home), ROAD, HEIGHTS, strict=True)
    return (
        "\n".join([header, *(row(lat, lon, h, spot.real, spot.imag) for (lon, lat), spot, h in places)])
        + "\n"
    )


def plain(header, ending=""):
    return table(header, lambda lat, lon, h, *_: f"{lat},{lon},{h:.1f}{ending}")


def minutes(angle, letters):
    whole, seconds = divmod(abs(angle) * 3600, 3600)
    return f"{whole:.0f}°{seconds // 60:.0f}'{seconds % 60:.3f}\"{letters[angle < 0]}"


def with_heights(rows, height):
    heights = HEIGHTS.copy()
    heights[rows] = height
    return surveys.gpx(ROAD, heights)


def track(rows, tag="trk"):
    points = gpx_points(ROAD[rows], HEIGHTS[rows], f"{tag}pt")
    return f"<trk><trkseg>{points}</trkseg></trk>" if tag == "trk" else f"<rte>{points}</rte>"


def with_points_at(rows, point):
    points = gpx_points(ROAD, HEIGHTS).splitlines()
    for row in rows:
        points.insert(row, point)
    return gpx_of(f"<trk><trkseg>{''.join(points)}</trkseg></trk>")


def lines(*parts):
    shapes = [{"type": "LineString", "coordinates": part} for part in parts]
    return {
        "type": "FeatureCollection",
        "features": [{"type": "Feature", "geometry": each} for each in shapes],
    }


def nested(depth):
    inner = nested(depth - 1) if depth > 1 else {"type": "LineString", "coordinates": LINE_3D}
    return {"type": "GeometryCollection", "geometries": [inner]}


DATE_LINE = [
    [*spot, h] for spot, h in zip(surveys.degrees(ROAD, (-16.8, 179.995)), HEIGHTS.tolist(), strict=True)
]
GARMIN = "".join(
    gpx_points(ROAD[row : row + 1], HEIGHTS[row:][:1], "rtept").replace(
        "</rtept>",
        f'<extensions xmlns:g="g">{gpx_points(ROAD[row + 1 : row + 25], tag="g:rpt")}</extensions></rtept>',
    )
    for row in range(0, 101, 25)
)
PREAMBLE = 'Format,Logger,,\nWheel,17" rim\nBeacons,50.1,100.4,150.0\n,,,\nLat,Lon\n46.1,8.1\n\n'
SAME_ROAD = {
    "preamble.csv": plain(PREAMBLE + '"GPS Latitude","GPS Longitude","GPS Altitude"\n"deg","deg","m"\n'),
    "footer.csv": plain("lat,lon,ele") + "\nBest lap,61.2\nLaps,3\n",
    "marks.csv": plain("lat,lon,ele").replace("990.0\n", "990.0\nLap 2\n,,991\n0,0,0\n"),
    "short-rows.csv": plain("lat,lon,ele,note").replace("990.0", '990.0,"gravel,\n1,2 m wide"'),
    "sensors.csv": plain("lat,lon,ele,GForceX,GForceY,mag_x,mag_y,Brake left", ",0.1,0.2,30,40,1"),
    "bare-sensors.csv": table(
        "x,y,z,LatAcc,lat,lon,alt", lambda lat, lon, h, *_: f"1,2,9.8,1,{lat},{lon},{h}"
    ),
    "g-units.csv": table(
        "Lat,Long,Latitude,Longitude,Alt\nG,G,deg,deg,m", lambda a, b, h, *_: f"0,1,{a},{b},{h}"
    ),
    "units-row.csv": table("lat,lon,alt\n[deg],[deg],[ft]", lambda a, b, h, *_: f"{a},{b},{h / 0.3048}"),
    "feet.csv": table(
        "x (ft) y (ft) z (ft)", lambda a, b, *m: " ".join(f"{m[n] / 0.3048}" for n in (1, 2, 0))
    ),
    "km.csv": table("x_km,y_km,z_m", lambda a, b, h, x, y: f"{x / 1000},{y / 1000},{h}"),
    "miles.csv": table("x,y,z\nmi,mi,m", lambda a, b, h, x, y: f"{x / 1609.344},{y / 1609.344},{h}"),
    "radians.csv": table("lat_rad,lon_rad,ele", lambda a, b, h, *_: f"{np.radians(a)},{np.radians(b)},{h}"),
    "thousands.csv": table("lat,lon,ele", lambda a, b, h, *_: f'{a},{b},"{h:,.0f}"'),
    "german.csv": table("lat;lon;ele", lambda a, b, h, *_: f"{a};{b};{h:,.0f}").translate(
        str.maketrans(".,", ",.")
    ),
    "grouped.csv": table("x\ty\tz", lambda a, b, h, x, y: f"{x + 5e5:,.2f}\t{y + 5e6:,.2f}\t{h:,.1f}"),
    "letters.csv": table("lat,lon,ele", lambda a, b, h, *_: f"{-a}S,W {-b},{h}", SOUTH_WEST),
    "letter-columns.csv": table("lat,N/S,lon,E/W,ele", lambda a, b, h, *_: f"{-a},S,{-b},W,{h}", SOUTH_WEST),
    "minutes.csv": table(
        "lat,lon,ele", lambda a, b, h, *_: f"{minutes(a, 'NS')},{minutes(b, 'EW')},{h}", SOUTH_WEST
    ),
    "garmin.gpx": gpx_of(f"<rte>{GARMIN}</rte>"),
    "ampersand.gpx": GPX.replace("<trk>", "<trk><name>Up & over</name><desc>&nbsp;</desc>"),
    "zero-fixes.gpx": with_points_at([0, *[30] * 40, *[95] * 5], '<trkpt lat="0" lon="0.0"/>'),
    "no-fixes.gpx": with_points_at([0, 0, 50], '<trkpt lat="" lon=""><ele/></trkpt>'),
    "zero-heights.gpx": with_heights(np.r_[0:6, 40:60], 0.0),
    "wild-heights.gpx": with_heights([0, 30, 31, 70], [1500, 400, 410, -32768]),
    "pieces.gpx": gpx_of(track(slice(30, 70)) + track(slice(100, 69, -1)) + track(slice(0, 31))),
    "copies.gpx": gpx_of(track(slice(None)) + track(slice(None, None, -1)) + track(slice(None), "rte")),
    "pieces.geojson": lines(LINE_3D[30:71], LINE_3D[30::-1], LINE_3D[70:], [LINE[70], [8.41, 46.502]]),
    "date-line.json": lines(
        *([spot for spot in DATE_LINE if (spot[0] > 0) == side] for side in (True, False))
    ),
    "deep.geojson": nested(16),
    "line.kml": surveys.kml(ROAD, HEIGHTS),
    "spaced.kml": surveys.kml(ROAD, HEIGHTS).replace(",", ", "),
    "track.kml": surveys.kml_of(
        f"<gx:Track>{''.join(f'<gx:coord>{a} {b} {h}</gx:coord>' for a, b, h in LINE_3D)}</gx:Track>"
    ),
    "map.kmz": surveys.zipped(icon_png=b"", doc_kml=surveys.kml(ROAD, HEIGHTS)),
    "watch.tcx": surveys.tcx(ROAD, HEIGHTS),
    "watch.fit": surveys.fit(ROAD, HEIGHTS),
}


def assert_is_the_road(plan):
    line = trace(plan, tuning.load("building", Building))
    assert line.length_m == pytest.approx(LENGTH_M, rel=0.03)
    assert np.ptp(line.height) == pytest.approx(CLIMB_M, rel=0.2)
    first, last = plan.points[0], plan.points[-1]
    assert last.x - first.x > 1150 and last.height > first.height, "it climbs to the east"


@pytest.mark.parametrize("name", SAME_ROAD)
def test_a_file_with_an_awkward_trait_gives_the_same_road(tmp_path, name):
    assert_is_the_road(imported(tmp_path, name, SAME_ROAD[name]).plan)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("zero-fixes.gpx", "Dropped 46 points with no position"),
        ("zero-heights.gpx", "Replaced 26 false heights"),
        ("pieces.gpx", "Joined 3 pieces end to end"),
    ],
)
def test_the_report_says_what_was_put_right(tmp_path, name, said):
    assert said in imported(tmp_path, name, SAME_ROAD[name]).notes


@pytest.mark.parametrize(("name", "called"), [("ampersand.gpx", "Up & over"), ("map.kmz", "Pass")])
def test_names_survive(tmp_path, name, called):
    assert imported(tmp_path, name, SAME_ROAD[name]).plan.name == called


def test_pieces_keep_their_numbers_when_they_are_joined(tmp_path):
    first = imported(tmp_path, "a.gpx", SAME_ROAD["pieces.gpx"], line=1)
    assert not any("Joined" in note for note in first.notes)
    assert first.plan.points[-1].x < 600


@settings(max_examples=15)
@given(st.sets(st.integers(1, 19), min_size=1, max_size=6), st.randoms(use_true_random=False))
def test_pieces_in_any_order_and_direction_make_the_whole_road(tmp_path_factory, cuts, dice):
    marks = [0, *(5 * cut for cut in sorted(cuts)), 100]
    first, *rest = (LINE_3D[start : end + 1] for start, end in pairwise(marks))
    rest = [part[:: dice.choice((1, -1))] for part in dice.sample(rest, len(rest))]
    assert_is_the_road(imported(tmp_path_factory.getbasetemp(), "a.json", lines(first, *rest)).plan)


REFUSED = {
    "thousands.csv": (
        table("x,y", lambda a, b, h, x, y: f'"{x + 2000:,.0f}","{y + 3000:,.0f}"'),
        r"column 1 \(x\).*may mark",
    ),
    "small.csv": (
        table("x,y", lambda a, b, h, x, y: f"{x / 1000},{y / 1000}"),
        "may be degrees or kilometres",
    ),
    "model.csv": (table("x_m,y_m", lambda a, b, h, x, y: f"{x / 1000},{y / 1000}"), "--scale 1000"),
    "unit.csv": (plain("lat,lon,ele\ndeg,deg,fathoms"), r"column 3 \(height\): 'fathoms' is not a unit"),
    "quote.csv": (plain("lat,lon,ele,note").replace("990.0", '990.0,"gravel'), "line 27: a quotation mark"),
    "swapped.csv": (table("lat,lon", lambda a, b, *_: f"{b}E,{a}N"), r"line 2, column 2 \(longitude\)"),
    "deep.geojson": (nested(17), "more than 16 deep"),
    "link.kml": (surveys.kml_of("<NetworkLink/>"), "only a link to a map"),
    "cut.kmz": (SAME_ROAD["map.kmz"][:300], "cut short"),
    "pictures.kmz": (surveys.zipped(icon_png=b""), "no .kml file"),
    "indoors.tcx": (re.sub("<Position>.*?</Position>", "", SAME_ROAD["watch.tcx"]), "indoors"),
    "cut.fit": (SAME_ROAD["watch.fit"][:300], "cut short"),
    "text.fit": (GPX, "not a FIT file"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_ambiguous_or_broken_is_refused_by_name_place_and_cause(tmp_path, name):
    with pytest.raises(UserError, match=f"{name}.*{REFUSED[name][1]}"):
        imported(tmp_path, name, REFUSED[name][0])
