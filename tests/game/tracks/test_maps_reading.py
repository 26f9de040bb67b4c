"""Maps and height tiles, from users' files to features, roads and heights."""

import bz2
import gzip
import random
import re
import zipfile

import numpy as np
import pytest
import shapely

from game.base.errors import UserError
from game.tracks.catalogue import load_track
from game.tracks.formats.survey import to_degrees, to_metres
from game.tracks.maps import osm_chunks, osm_nearby, osm_objects
from game.tracks.maps.hgt_file import read_heights, tiles_for
from game.tracks.maps.named_road import road_named, roads_in
from game.tracks.maps.osm_file import read_features
from game.tracks.maps.wanted import wanted_for
from game.tracks.roads.figures import ImportOptions
from game.tracks.sources import check_sources, surroundings_of
from tests.support import maps, surveys
from tests.support.maps import ORIGIN, RING, Map, square
from tests.support.roads import REAL

LINE = np.array([[-200.0, 0.0], [200.0, 0.0]])
TOWN = maps.town().text()
needs_real_maps = pytest.mark.skipif(not (REAL / "maps").is_dir(), reason="RAMPAGE_ROADS has no maps")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Zürich 地図.osm"


def features_of(path, origin=ORIGIN):
    return read_features(path, origin, LINE, 600.0)


def shape(each):
    return shapely.Polygon(each.rings[0], each.rings[1:])


def check_town(found):
    flats, church = sorted(found.buildings, key=lambda each: each.height_m or 0)
    assert (church.use, church.height_m, church.roof, church.wall_colour) == (
        "church",
        31,
        "pitched",
        (255, 136, 0),
    )
    assert flats.use == "flats" and shape(flats).area == pytest.approx(1500, rel=0.01)
    assert sorted((way.name, way.is_tunnel) for way in found.streets) == [
        *(("B 7", True), ("Ringstraße", False), ("Rue de l'Été", False))
    ]
    assert [area.cover for area in found.areas] == ["wood"] and found.places[0].name == "1066"
    assert found.trees == pytest.approx(np.array([[0, 30]]), abs=0.05)
    assert list(map(len, (found.rivers, found.piers, found.coast, found.marinas))) == [1, 1, 1, 1]


@pytest.mark.parametrize("origin", [ORIGIN, (-70.0, -33.0), (179.999, -16.8), (25.0, 71.0)])
def test_a_town_is_read_anywhere(path, origin):
    far = np.array([[70_000.0, -70_000.0]])
    assert to_metres(to_degrees(far, origin), origin) == pytest.approx(far, abs=0.02)
    check_town(features_of(maps.town(origin=origin).save(path), origin))
    assert road_named(path, "B7").length_m == pytest.approx(903, abs=1)


def shuffled(items):
    return random.Random(1).sample(items, len(items))


DELETED = """<way id='-99' action='delete' visible='true'>
<nd ref="-1"/><nd ref="-9"/><tag k="highway" v="road"/></way>"""
FORMS = {
    "gzip": lambda: gzip.compress(TOWN.encode()),
    "bzip2": lambda: bz2.compress(TOWN.encode()),
    "windows": lambda: ("\n" + TOWN).replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda: TOWN.encode("utf-16"),
    "latin-1": lambda: TOWN.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    "unsorted": lambda: maps.town().text(shuffled).encode(),
    "josm": lambda: maps.town(sign=-1).text(lambda items: [DELETED, *shuffled(items)]).encode(),
    "overpass": lambda: TOWN.replace('0.6">', '0.6"><note>ODbL</note><meta osm_base="x"/>').encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_map_reads_the_same_in_many_chunks(path, form, monkeypatch):
    monkeypatch.setattr(osm_chunks, "CHUNK_BYTES", 1001)
    path.write_bytes(FORMS[form]())
    check_town(features_of(path))


def test_a_map_is_known_by_what_is_in_it(path):
    check_town(features_of(maps.as_pbf(maps.town().save(path), path.with_name("TOWN.OSM.GZ"))))
    for name in "map", "TOWN.OSM", "town.osm (1).gz":
        with pytest.raises(UserError, match=r"this is a map.*--road NAME.*'Ringstraße' \(1.3 km\), 'B 7'"):
            load_track(str(maps.town().save(path.with_name(name))))


BAD_MAPS = {
    "is empty": b"",
    "web page": b"<!DOCTYPE html><html>504 Gateway Timeout</html>",
    "no <osm>": surveys.gpx(RING).encode(),
    "cut short: it does not end": TOWN.encode()[:3000],
    "cut short: Compressed": gzip.compress(TOWN.encode())[:-300],
    "line 5: not valid XML": TOWN.replace('<node id="3"', "<node id=3").encode(),
    "damaged": TOWN.replace('lat="', 'lat="north', 1).encode(),
    "gave up": TOWN.replace("</osm>", "<remark> runtime error: Query timed out </remark></osm>").encode(),
    "without their nodes": re.sub("<node.*\n", "", TOWN).encode(),
    "zip file": surveys.zipped(town_osm=TOWN.encode()),
    "unpacks to over": gzip.compress(b"<osm>") + gzip.compress(b"<node />" + b" " * 10**6) * 2000,
    "misses the road.*46.500° N 8.400° E.*° S \\d+.\\d+° W": maps.town(origin=(-70, -33)).text().encode(),
}


@pytest.mark.parametrize("cause", BAD_MAPS)
def test_a_bad_map_is_refused_with_its_name_and_the_cause(path, cause):
    path.write_bytes(BAD_MAPS[cause])
    with pytest.raises(UserError, match=f"{path.name}.*{cause}"):
        features_of(path)


def test_a_pbf_that_is_cut_short_is_refused(path):
    packed = maps.as_pbf(maps.town().save(path), path.with_suffix(".pbf"))
    packed.write_bytes(packed.read_bytes()[:-20])
    with pytest.raises(UserError, match="cut short"):
        features_of(packed)


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (osm_chunks, "MAX_UNPACKED_MB"),
        (osm_objects, "MAX_NODES"),
        (osm_objects, "MAX_WAYS"),
        (osm_nearby, "MAX_FEATURES"),
    ],
)
def test_a_map_past_a_limit_is_refused(path, module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 0)
    with pytest.raises(UserError, match="over the limit"):
        features_of(maps.town().save(path))


def test_odd_heights_are_read_or_ignored(path):
    heights = {"12 m": 12, "3;4": 4, "40'": 12.192, "10'6\"": 3.2004, "7,5": 7.5, "30 ft": 9.144, "8-10": 10}
    heights |= dict.fromkeys(("tall", "-5", "0", "99999", "nan", "1e308", "", "²"))
    made = maps.town()
    for number, text in enumerate(heights):
        made.way(square(number * 20 + 100j, 10), building="yes", height=text, roof__colour=text)
    found = features_of(made.save(path)).buildings[2:]
    assert [each.height_m for each in found] == pytest.approx(list(heights.values()))


def test_what_is_far_away_is_left_out_unless_the_road_is_inside_it(path):
    made = maps.town()
    made.way(square(5000, 20), building="yes")
    made.way(square(0, 9000), landuse="farmland")
    made.multipolygon([made.way(square(0, 8000)[:3]), made.way(square(0, 8000)[2:])], natural="scrub")
    found = features_of(made.save(path))
    assert len(found.buildings) == 2 and {area.cover for area in found.areas} == {"wood", "field", "scrub"}


def test_a_street_with_missing_nodes_keeps_the_rest(path):
    made = Map()
    made.road(np.arange(7) * 50)
    del made.nodes[4]
    assert [len(way.line) for way in features_of(made.save(path)).streets] == [3, 3]


@pytest.mark.parametrize("banks", [1, 2])
def test_water_that_the_maps_edge_has_cut_open_is_on_the_side_with_no_town(path, banks):
    made = Map()
    for east in range(-500, 501, 100):
        for north in (-500, -300, -100, 0, *[500] * (banks - 1)):
            made.way(square(complex(east, north), 10), building="yes")
    for east in -400, 400:
        made.way([east + 490j, east + 520j], man_made="pier")
    shores = [made.way([-900 + north, north + 30j, 900 + north]) for north in (100j, 300j)[:banks]]
    made.multipolygon([*shores, 777], natural="water")
    (water,) = map(shape, features_of(made.save(path)).areas)
    assert [shapely.contains_xy(water, 0, north) for north in (110, 200, 450)] == [False, True, banks == 1]


def test_a_road_is_found_however_its_name_is_typed(path):
    maps.town().save(path)
    for typed, length_m in ("RINGSTRASSE", 1255), ("rue de l ete", 500), (" e-60", 500), ("b7;E60", 903):
        assert road_named(path, typed).length_m == pytest.approx(length_m, abs=1)
    assert [(road.name, road.is_loop) for road in roads_in(path)][:2] == [
        ("Ringstraße", True),
        ("B 7", False),
    ]
    for typed, offer in (
        ("ring", r"Did you mean 'Ringstraße'\?"),
        ("xyzzy", "Its roads are"),
        ("", "Its roads"),
    ):
        with pytest.raises(UserError, match=f"no road called.*{offer}"):
            road_named(path, typed)


def test_a_road_is_joined_across_roundabouts_and_gaps_without_its_branches(path):
    made, circle = Map(), 520 + RING / 10
    for ends in (0, 250, 500), (900, 540), (1000, 1400), (1430, 1800), (250, 250 + 100j), (9000, 9200):
        made.road(ends, name="High Street")
    made.road(circle[:11], junction="roundabout")
    made.road(circle[10:], junction="roundabout")
    made.road([900, 950 + 50j, 1000], name="Market Place")
    road = road_named(made.save(path), "high street")
    assert road.length_m == pytest.approx(1800 + 23 + 41, abs=2) and road.points[0, 0] < road.points[-1, 0]
    assert "2 gaps" in road.notes[0] and "Left out" in road.notes[1]


@pytest.mark.parametrize("joined_ends", [0, 1, 2])
def test_one_carriageway_of_a_dual_road_is_taken_with_the_traffic(path, joined_ends):
    made = Map()
    made.road([0, 100, 1900, 2000], ref="A1", oneway="yes")
    made.road(
        [2000 + 20j * (joined_ends < 1), 1900 + 20j, 100 + 20j, 20j * (joined_ends < 2)],
        ref="A1",
        oneway="yes",
    )
    road = road_named(made.save(path), "A1")
    assert road.length_m == pytest.approx(2000, abs=60) and "one carriageway" in road.notes[-1]


@pytest.mark.parametrize("is_dual", [False, True])
def test_a_ring_road_is_one_lap(path, is_dual):
    made = Map()
    made.road(RING * 3, name="Ring", oneway="yes")
    made.road([600, 700], name="Ring")
    if is_dual:
        made.road(RING[::-1] * 2.9, name="Ring", oneway="yes")
        made.road([580, 600], name="Ring")
    (road,) = roads_in(made.save(path))
    assert road.is_loop and road.length_m == pytest.approx(3700, rel=0.03)


def slope(longitude, latitude):
    return 1200 * (longitude % 2) + 2400 * (latitude % 2)


@pytest.mark.parametrize(
    ("name", "west", "south"), [("n46e008.SRTMGL3.HGT.ZIP", 8, 46), ("S34W072.hgt.gz", -72, -34)]
)
def test_a_tile_is_placed_by_its_name(tmp_path, name, west, south):
    raw = maps.tile(slope, west, south)
    (tmp_path / name).write_bytes(
        gzip.compress(raw, 1) if name.endswith("gz") else surveys.zipped(tile_hgt=raw)
    )
    spots = np.random.default_rng(0).random((100, 2)) + np.array([west, south])
    heights = read_heights([tmp_path / name])
    assert heights.at(spots) == pytest.approx(slope(*spots.T)) and np.isnan(heights.at(spots + 1)).all()
    assert tiles_for(spots) == heights.names == [f"{name[:7].upper()}.hgt"]


def test_voids_are_filled_and_tiles_meet_without_a_step(tmp_path):
    def holed(longitude, latitude):
        is_void = np.hypot(longitude - 9, latitude - 46.5) < 0.01
        return np.where(is_void, -32768, 1000 * (longitude - 8) + 2000 * (latitude - 46))

    (tmp_path / "N46E008.hgt").write_bytes(maps.tile(holed))
    (tmp_path / "N46E009.hgt").write_bytes(maps.tile(holed, west=9, side=3601))
    spots = np.column_stack([np.linspace(8.98, 9.02, 4000), np.full(4000, 46.5)])
    heights = read_heights(sorted(tmp_path.glob("*.hgt"))).at(spots)
    assert heights == pytest.approx(1000 * (spots[:, 0] - 7), abs=12) and np.abs(np.diff(heights)).max() < 0.5


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("N46E008.hgt", lambda: b"", "empty"),
        ("N46E008.hgt", lambda: bytes(5000), "5,000 bytes"),
        ("N46E008.hgt.zip", lambda: b"<html>Log in</html>", "web page"),
        ("N46E008.hgt.zip", lambda: surveys.zipped(N46E008_hgt=bytes(9000))[:-30], "cut short"),
        ("N46E008.hgt.zip", lambda: surveys.zipped(readme_txt=b"x"), "no .hgt"),
        ("N46E008.hgt.gz", lambda: gzip.compress(bytes(10**6)) * 5000, "over 25,934,402"),
        ("N46E008.hgt", lambda: b"\x80\0" * 1201**2, "no heights"),
        ("N46E008.hgt", lambda: np.arange(1201**2).astype("<i2").tobytes(), "not heights"),
        ("hills.hgt", lambda: bytes(2 * 1201**2), "name"),
    ],
)
def test_a_bad_tile_is_refused_with_its_name_and_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content())
    with pytest.raises(UserError, match=f"{name}: .*{cause}"):
        read_heights([tmp_path / name])


def test_a_zip_may_hold_several_tiles(tmp_path):
    with zipfile.ZipFile(tmp_path / "L32.zip", "w") as archive:
        for name in "L32/N46E008.hgt", "L32/N46E009.hgt":
            archive.writestr(name, bytes(2 * 1201**2))
        archive.writestr("__MACOSX/L32/._N46E008.hgt", b"junk")
    assert read_heights([tmp_path / "L32.zip"]).names == ["N46E008.hgt", "N46E009.hgt"]


def test_the_link_frames_the_ride(tmp_path):
    wanted = surroundings_of(maps.ride_and_town(tmp_path)[0], ImportOptions())
    box = [float(each) for each in wanted.link.partition("bbox=")[2].split(",")]
    assert box == pytest.approx([8.3844, 46.4892, 8.4156, 46.5108], abs=2e-4)
    assert wanted.tiles == ["N46E008.hgt"] and not wanted.warning
    long = wanted_for(np.array([[0.0, 0.0], [60_000, 20_000]]), ORIGIN)
    assert long.tiles == ["N46E008.hgt", "N46E009.hgt"] and "may refuse" in long.warning


@pytest.mark.parametrize(
    ("file", "flags", "advice"),
    [
        ("ride.gpx", {"road": "B7"}, "this is not one"),
        ("town.osm", {"map": "ride.gpx"}, "The ride comes first"),
        ("town.osm", {"road": "B7", "map": "other.osm"}, "leave out --map"),
        ("town.osm", {"road": "B7", "line": 2}, "Use one of them"),
        ("ride.gpx", {"map": "town.osm", "scale": 2.0}, "Leave out --scale"),
        ("track.toml", {"map": "town.osm"}, "where on Earth"),
        ("N46E008.hgt", {}, "--heights"),
    ],
)
def test_files_that_do_not_go_together_are_refused(tmp_path, file, flags, advice):
    flags = {key: tmp_path / value if key == "map" else value for key, value in flags.items()}
    with pytest.raises(UserError, match=advice):
        check_sources(tmp_path / file, ImportOptions(**flags))


@needs_real_maps
def test_real_roads_have_their_lengths_and_krems_has_the_danube():
    assert road_named(REAL / "maps/monaco.osm.pbf", "D 53").length_m == pytest.approx(3900, rel=0.01)
    road = road_named(REAL / "maps/krems.osm.gz", "L73")
    assert road.length_m == pytest.approx(1850, rel=0.01)
    areas = read_features(REAL / "maps/krems.osm.gz", road.origin, road.points, 1500.0).areas
    assert max(shape(area).area for area in areas if area.cover == "water") > 1e6
