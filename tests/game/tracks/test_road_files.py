"""Reading GPX, GeoJSON and CSV in degrees."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from game.base import tuning
from game.base.errors import UserError
from game.base.progress import unwatched
from game.tracks.catalogue import preview, with_plan
from game.tracks.formats import gpx_file
from game.tracks.formats.toml_writer import imported_text
from game.tracks.plan import Building
from game.tracks.roads.figures import ImportOptions
from game.tracks.roads.importing import ROAD_READERS, import_road
from tests.support import surveys
from tests.support.surveys import gpx_of, gpx_points

RING = surveys.every(surveys.loop(np.random.default_rng(3), 900), 15)
RUN = np.linspace(0, 500 + 0j, 26) + 3000
HEIGHTS = (100 + RING.real / 30).round(1)
GPX, LINE = surveys.gpx(RING), surveys.degrees(RING)
LAT = f'lat="{LINE[4][1]}"'


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        content = json.dumps(content) if isinstance(content, dict) else content
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_road(tmp_path / name, ImportOptions(**options))

    return read


def shape(kind, coordinates):
    return {"type": kind, "coordinates": coordinates}


def feature(geometry, **properties):
    return {"type": "Feature", "properties": properties or None, "geometry": geometry}


def collection(*features):
    return {"type": "FeatureCollection", "features": features}


def rows(header, pattern):
    return "\n".join([header, *(pattern.format(lon=lon, lat=lat) for lon, lat in LINE)])


SAME_ROAD = {
    "1.0.gpx": gpx_of(f"<trk><trkseg>{gpx_points(RING)}</trkseg></trk>", "1.0"),
    "route.gpx": gpx_of(f"<rte>{gpx_points(RING, tag='rtept')}</rte>"),
    "segments.gpx": gpx_of(
        f"<trk><trkseg>{gpx_points(RING[:20])}</trkseg><trkseg/><trkseg>{gpx_points(RING[20:])}</trkseg></trk>"
    ),
    "bom.GPX": ("\n" + GPX).replace("\n", "\r\n").encode("utf-8-sig"),
    "utf16.gpx": GPX.replace("UTF-8", "UTF-16").encode("utf-16"),
    "prefixed.gpx": re.sub(r"<(/?)(?=\w)", r"<\1g:", GPX).replace("xmlns=", "xmlns:g="),
    "no-namespace.gpx": re.sub(r' xmlns="[^"]*"', "", GPX),
    "no-heights.gpx": GPX.replace("<time>", "<ele> </ele><time>"),
    "times.gpx": GPX.replace("2024-05-01T10:00:00Z", "yesterday"),
    "bare.geojson": shape("LineString", LINE),
    "feature.geojson": feature(shape("LineString", LINE)),
    "polygon.geojson": collection(
        feature(None), feature(shape("Point", LINE[0])), feature(shape("Polygon", [LINE]))
    ),
    "multipolygon.geojson": shape("MultiPolygon", [[LINE]]),
    "geometries.geojson": {"type": "GeometryCollection", "geometries": [shape("LineString", LINE)]},
    "shuffled.geojson": shape("MultiLineString", [LINE[:21], LINE[40:], LINE[40:19:-1]]),
    "plain.csv": rows("lat,lon", "{lat},{lon}"),
    "logger.csv": rows("Time;Accel X;Accel Y;LONGITUDE;Latitude (°)", "10:00;0,1;0,2;{lon};{lat}").replace(
        ".", ","
    ),
    "mapper.csv": rows("X,Y", "{lon},{lat}"),
}


@pytest.mark.parametrize("name", SAME_ROAD)
def test_the_same_road_in_any_form_gives_the_same_track(read, name):
    assert read(name, SAME_ROAD[name]).plan.revision == read("clean.gpx", GPX).plan.revision


def test_heights_are_read_from_every_format(read):
    line = [[*spot, height] for spot, height in zip(LINE, HEIGHTS.tolist(), strict=True)]
    plans = [
        read("a.gpx", surveys.gpx(RING, HEIGHTS)).plan,
        read("a.geojson", shape("LineString", line)).plan,
        read("a.csv", "\n".join(["lon,lat,ele", *(f"{x},{y},{z}" for x, y, z in line)])).plan,
        read(
            "b.csv", "\n".join(["lon,lat,Altitude (ft)", *(f"{x},{y},{z / 0.3048}" for x, y, z in line)])
        ).plan,
    ]
    for plan in plans:
        assert np.ptp([point.height for point in plan.points]) == pytest.approx(np.ptp(HEIGHTS), rel=0.25)


def test_missing_heights_are_filled_in(read):
    imported = read("a.gpx", surveys.gpx(RING, HEIGHTS).replace(f"<ele>{HEIGHTS[9]}</ele>", "", 1))
    assert "Filled in the height of 1 point" in imported.notes
    assert np.ptp([point.height for point in imported.plan.points]) < np.ptp(HEIGHTS)


@pytest.mark.parametrize("home", [(0, 0), (-37.8, 145), (78, 15), (-16.8, 179.999)])
def test_degrees_become_true_metres_anywhere_with_north_up(tmp_path, home):
    spots = np.array([0, 3000j, 4000 + 3000j])
    (path := tmp_path / "a.json").write_text(surveys.geojson(spots, home))
    [survey] = ROAD_READERS[".geojson"](path, 9, unwatched)
    assert np.diff(survey.points[:, :2], axis=0) == pytest.approx(np.array([(0, 3000), (4000, 0)]), abs=9)
    assert survey.length_m == pytest.approx(7000, abs=1)


def test_of_several_lines_the_longest_is_taken_and_another_can_be_chosen(read):
    both = collection(
        feature(shape("LineString", surveys.degrees(RUN)), name="Pit"),
        feature(shape("LineString", LINE), Name="Lap"),
    )
    longest = read("a.geojson", both)
    assert (longest.plan.name, longest.plan.closed) == ("Lap", True)
    assert "longest of 2 lines" in longest.notes[0]
    assert "--line N` chooses from: 1 ('Pit', 500 m), 2 ('Lap'" in longest.notes[0]
    assert read("a.geojson", both, line=1).plan.name == "Pit"
    with pytest.raises(UserError, match="no line 3"):
        read("a.geojson", both, line=3)


@pytest.mark.skipif(sys.platform != "linux", reason="Mesa is what loads another libxml2")
def test_xml_is_read_alike_once_a_window_is_open(tmp_path):
    (path := tmp_path / "a.gpx").write_text(GPX.replace("UTF-8", "ANSI"))
    code = f"""if True:
        from game.screens.routes import open_game
        from game.tracks.catalogue import load_track
        with open_game((64, 64)):
            load_track({str(path)!r})
    """
    ran = subprocess.run([sys.executable, "-c", code], env=os.environ | {"SDL_VIDEODRIVER": "offscreen"})
    assert ran.returncode == 0


def test_segments_far_apart_are_separate_lines(read):
    text = gpx_of(f"<trk><trkseg>{gpx_points(RUN)}</trkseg><trkseg>{gpx_points(RING)}</trkseg></trk>")
    assert read("a.gpx", text).plan.revision == read("b.gpx", GPX).plan.revision


@pytest.mark.parametrize(
    ("name", "declared", "saved_as"),
    [
        ("Озеро", "windows-1251", "cp1251"),
        ("鈴鹿、", "Shift_JIS", "shift-jis"),
        ("Łódź", "ISO-8859-2", "iso8859-2"),
        ("Côte d’Azur", "UTF-8", "cp1252"),
        ("Côte d’Azur", "ANSI", "cp1252"),
        ("Nürburgring", "ISO-8859-1", "utf-8"),
        ("Озеро", "windows-1251", "utf-8-sig"),
        ("鈴鹿", "UTF-16", "utf-8"),
        ("鈴鹿", "UTF-8", "utf-16"),
    ],
)
def test_a_name_is_read_whether_or_not_the_declared_encoding_is_true(read, name, declared, saved_as):
    text = GPX.replace("UTF-8", declared).replace("<trk>", f"<trk><name>{name}</name>")
    assert read("a.gpx", text.encode(saved_as)).plan.name == name


@pytest.mark.parametrize("title", ["<name>Pass</name>", "<metadata><name>Pass</name></metadata>"])
def test_a_track_without_a_name_takes_its_files_title(read, title):
    assert read("a.gpx", GPX.replace("<trk>", f"{title}<trk>")).plan.name == "Pass"


def test_a_long_recording_shows_progress(tmp_path):
    (path := tmp_path / "a.gpx").write_text(surveys.gpx(np.arange(25_000) + 0j))
    shares = []
    gpx_file.read_gpx(path, 10**6, lambda share, _: shares.append(share))
    assert len(shares) > 4
    assert shares == sorted(shares)


@pytest.mark.parametrize("width", [12, 1 / 3 + 10])
def test_a_track_file_keeps_every_digit_its_marks_and_any_text(read, tmp_path, width):
    name = '" \\n # [[points]] { x = 1 } 鈴鹿'
    plan = replace(read("a.gpx", surveys.gpx(RING * 1.5, HEIGHTS)).plan, name=name)
    if width != 12:  # too long for a line each
        uneven = {"half_widths": (width / 2, width / 3), "height": width, "bank_deg": width / 7}
        plan = replace(plan, points=tuple(replace(point, **uneven) for point in plan.points))
    text = imported_text(plan, ["a\nseed = 1\x7f"], Path("b\nformat = 2.gpx"))
    (tmp_path / "a.toml").write_text(text, "utf-8")
    assert with_plan(tmp_path / "a.toml", lambda again: again) == plan
    assert "\n# From b format = 2.gpx:\n# - a seed = 1 .\nformat = 1\n" in text
    assert re.findall(r"# (.*) km\n", text) == ["0.5", "1"]


BOMB = '<!DOCTYPE gpx [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>\n<gpx '
REFUSED = {
    "entities.gpx": (GPX.replace("<gpx ", BOMB), "line 2: it declares XML entities"),
    "cut.gpx": (GPX[:900], "cut short"),
    "page.gpx": ("<html></html>", "not a GPX file"),
    "waypoint.gpx": (gpx_of('<wpt lat="1" lon="2"/>'), "only 1 waypoint"),
    "nan.gpx": (GPX.replace(LAT, 'lat="NaN"', 1), "track 1, point 5: the latitude is NaN"),
    "word.gpx": (GPX.replace(LAT, 'lat="north"', 1), "line 8: the latitude 'north' is not a number"),
    "nowhere.gpx": (GPX.replace(LAT, "", 1), "line 8: the latitude is missing"),
    "deep.gpx": (gpx_of("<a>" * 5000), "nested too deeply"),
    "lines.gpx": (gpx_of("<rte/>" * 10_001), "limit of 10,000 separate lines"),
    "height.gpx": (surveys.gpx(RING, HEIGHTS * 1000), "point 1: the height is beyond the limit"),
    "short.gpx": (surveys.gpx(RUN / 2), "250 m long. It must be 300 m to 100 km"),
    "long.gpx": (surveys.gpx(RUN * 400), "It must be 300 m to 100 km"),
    "still.gpx": (surveys.gpx(RUN * 0), "0 m long"),
    "cut.geojson": (surveys.geojson(RING)[:200], "line 1: not valid JSON"),
    "deep.geojson": ("[" * 100_000, "nested too deeply"),
    "point.geojson": (shape("Point", [1, 2]), "no LineString"),
    "nan.geojson": (shape("LineString", [[1, 2], [float("nan"), 2]]), "point 2: the longitude is NaN"),
    "text.geojson": (shape("LineString", [[1, 2], ["1", "2"]]), "point 2 of a LineString"),
    "flat.geojson": (shape("Polygon", [[1, 2], [3, 4]]), "point 1 of a Polygon"),
    "metres.geojson": (shape("LineString", [[5e5, 5e6], [5e5, 6e6]]), "not in degrees"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unusable_file_is_refused_with_its_cause(read, name):
    content, cause = REFUSED[name]
    with pytest.raises(UserError) as caught:
        read(name, content)
    assert name in str(caught.value)
    assert cause in str(caught.value)
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("name", ["route.gpx", "bare.geojson", "plain.csv"])
def test_too_many_points_are_refused(read, monkeypatch, name):
    load, strict = tuning.load, replace(tuning.load("building", Building), max_points=60)
    monkeypatch.setattr(tuning, "load", lambda file, kind: strict if kind is Building else load(file, kind))
    with pytest.raises(UserError, match="limit of 60 points"):
        read(name, SAME_ROAD[name])


@pytest.mark.parametrize("header", ["x,y", "x,y,width"])
def test_a_repeated_last_point_changes_nothing(tmp_path, header):
    lines = [header, *(f"{spot.real:.2f},{spot.imag:.2f}{',11' * ('w' in header)}" for spot in RING)]
    (tmp_path / "a.csv").write_text("\n".join(lines))
    (tmp_path / "b.csv").write_text("\n".join(lines[:-1]))
    assert preview(str(tmp_path / "a.csv")).revision == preview(str(tmp_path / "b.csv")).revision
