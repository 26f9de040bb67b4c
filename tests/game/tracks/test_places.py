"""Roads in their own land: from a map and height tiles, or from their own heights."""

import random
import tomllib
from dataclasses import replace

import numpy as np
import pytest
import shapely
from pyglm.glm import dvec3

from components.place import Front
from game.base.errors import UserError
from game.net.programme import built, track_file
from game.race.setup import RaceSetup
from game.replay.file import read_replay
from game.session.headless.sim import simulate
from game.session.headless.verify import verify
from game.tracks.adopting import as_track_file
from game.tracks.catalogue import load_track, preview
from game.tracks.formats.toml_writer import imported_text
from game.tracks.maps import record
from game.tracks.maps.climate import choose_theme
from game.tracks.roads.figures import ImportOptions
from game.tracks.roads.importing import import_road
from game.tracks.themes import load_theme
from systems.render.models.land import terrain_tiles
from systems.render.models.shapes import sheet
from systems.road.ground import terrain_heights
from systems.road.margins import gaps_to_road
from systems.road.ribbon import points_across
from systems.road.solids import first_blocked
from tests.support import places
from tools.fuzzing.damage import spoil_bytes


def imported(path, **options):
    text, _ = as_track_file(path, ImportOptions(**options), lambda *_: None)
    (file := path.with_name("track.toml")).write_text(text, encoding="utf-8")
    return file


@pytest.fixture(scope="module")
def town_file(tmp_path_factory):
    """Its sources are deleted."""
    folder = tmp_path_factory.mktemp("town")
    sources = (
        places.gpx(folder / "ride.gpx", places.ROAD, places.ORIGIN),
        places.town_map(folder / "town.osm"),
    )
    file = imported(sources[0], map=sources[1], heights=(tiles := places.town_tiles(folder)))
    for each in *sources, *tiles:
        each.unlink()
    return file


@pytest.fixture(scope="module")
def town(town_file):
    return load_track(str(town_file))


@pytest.fixture(scope="module")
def mountain(tmp_path_factory):
    return load_track(
        str(places.gpx(tmp_path_factory.mktemp("pass") / "pass.gpx", places.mountain_pass(), (10.4, 46.5)))
    )


def at(track, east, north):
    """The track starts at the road's west end."""
    x, z = east + 600.0, -north
    return dvec3(x, terrain_heights(track.terrain, np.array([(x, 0.0, z)]))[0], z)


def test_the_land_is_the_tiles_and_the_road_goes_through_the_knoll(town):
    assert np.ptp(town.ribbon.centre[:, 1]) < 12  # the knoll is 30 m high
    for east in -500, 500:  # on each tile
        assert at(town, east, 400).y - at(town, east, 200).y == pytest.approx(200 * places.HILL_GRADE, abs=3)
    [tunnel] = (each for each in town.landmarks if each.model == "road_tunnel")
    assert town.ribbon.centre[tunnel.rows, 0][[0, -1]] - 600 == pytest.approx(places.TUNNEL_M, abs=15)
    assert town.place.banks[..., 1].max() > 15
    assert town.ribbon.centre[town.ribbon.bridge, 0][[0, -1]] - 600 == pytest.approx(places.BRIDGE_M, abs=15)
    assert town.place.far.heights.max() > 800


def test_the_sea_is_on_its_own_side_with_boats_on_it(town):
    assert at(town, 450, -100).y < town.sea.level_m < at(town, 450, -30).y
    assert len(town.place.boats) > 5 and (town.place.boats[:, 2] > 60).all()
    assert at(town, 225, 25).y < min(at(town, 225 + side, 25).y for side in (-30, 30)) and len(
        town.place.water
    )


def test_a_building_gives_way_to_the_road_and_is_solid(town):
    walls = town.place.walls[town.place.walls[:, 10] < Front.MASONRY]
    tall = walls[np.isclose(walls[:, 6] - walls[:, 5], 31)]
    assert len(tall) and gaps_to_road(town.ribbon, tall[:, :2].astype(float), 5.0).min() > 1.0
    up = dvec3(0, 3, 0)
    assert first_blocked(town, at(town, -40, 20) + up, at(town, -5, 20) + up) is not None
    over = walls[(np.abs(walls[:, 0] - 370) < 35)]
    is_across = np.abs(over[:, 1] + over[:, 3]) / 2 < 8
    road_m = town.ribbon.centre[np.abs(town.ribbon.centre[:, 0] - 370) < 35, 1]
    assert over[is_across, 4].min() > road_m.min() + 7 and over[:, 4].min() < road_m.max()


def test_woods_have_trees_and_fields_hardly_any(town):
    trees = np.concatenate([each.instances for each in town.patches if each.kind == 0])[:, :3:2] * (1, -1) - (
        600,
        0,
    )
    wood, field = (
        shapely.contains_xy(shapely.box(*box), trees).sum()
        for box in ((340, 60, 540, 260), (-560, 60, -360, 260))
    )
    assert wood > 50 and field < wood / 10


def test_a_side_street_is_closed_and_the_signs_have_the_names(town):
    [(x, _, z, *_)] = town.place.closures
    assert x == pytest.approx(650, abs=2) and -20 < z < -9
    assert {each.text for each in town.place.signs} == {"Quay Street", "Port & Pine"}


def test_it_credits_the_map_and_travels_in_a_replay_and_to_an_online_game(town_file, town, tmp_path):
    assert "OpenStreetMap contributors" in preview(str(town_file)).credit
    assert "OpenStreetMap contributors" in town_file.read_text(encoding="utf-8")
    report = simulate(
        RaceSetup(town, riders=2), record=(path := tmp_path / "town.replay"), track_source=str(town_file)
    )
    assert report["outcome"] == "finished" and not any(each["recoveries"] for each in report["riders"])
    replay = read_replay(path)
    assert np.array_equal(replay.track.place.walls, town.place.walls) and not verify(replay, path).differing
    assert np.array_equal(built(track_file(str(town_file)))[0].place.walls, town.place.walls)


def test_in_reverse_it_is_the_same_place(town_file, town):
    back = load_track(str(town_file), reverse=True)
    assert [each.model for each in back.landmarks] == ["road_tunnel"] and back.ribbon.bridge.any()
    assert at(back, 0, 300).y == pytest.approx(at(town, 0, 300).y, abs=1)


def test_a_map_needs_a_ride_on_the_globe_and_tiles_must_cover_it(tmp_path):
    (table := tmp_path / "table.csv").write_text("x,y\n" + "\n".join(f"{x},{y}" for x, y in places.ROAD))
    with pytest.raises(UserError, match="no latitudes and longitudes"):
        imported(table, map=places.town_map(tmp_path / "town.osm"))
    with pytest.raises(UserError, match=r"needs the tiles N43E007\.hgt, N43E008\.hgt"):
        imported(
            places.gpx(tmp_path / "ride.gpx", places.ROAD, places.ORIGIN),
            heights=places.town_tiles(tmp_path)[:1],
        )


@pytest.mark.parametrize(
    "seed", [*range(2), *(pytest.param(each, marks=pytest.mark.slow) for each in range(2, 10))]
)
def test_spoilt_surroundings_build_or_get_one_message(town_file, tmp_path, seed):
    dice, (head, _, rest) = (
        random.Random(seed),
        town_file.read_text(encoding="utf-8").partition("surroundings = '''"),
    )
    found = record.from_text(rest.partition("'''")[0])
    name = dice.choice(("buildings", "areas", "streets", "coast", "marinas"))
    items = list(getattr(found, name))
    number, item = dice.choice(list(enumerate(items)))
    if isinstance(item, record.Street):
        items[number] = record.Street(spoil_bytes(dice, item.line), 5.0, "", False, False)
    elif isinstance(item, bytes):
        items[number] = spoil_bytes(dice, item)
    else:
        rings = getattr(item, "rings", item)
        rings[0] = dice.choice((spoil_bytes(dice, rings[0]), rings[0][:8] * 4, rings[0][:8] + bytes(24)))
    text = record.as_text(
        record.Surroundings(
            **{each: getattr(found, each) for each in found.__struct_fields__} | {name: items}
        )
    )
    (path := tmp_path / "spoilt.toml").write_text(
        f"{head}surroundings = '{text if seed else text[:500]}'\n", encoding="utf-8"
    )
    try:
        assert load_track(str(path)).place is not None and seed
    except UserError as error:
        assert "spoilt.toml, line" in str(error) and "surroundings are damaged" in str(error)


def test_a_mountain_road_has_a_hill_on_one_side_and_a_drop_on_the_other(mountain):
    ribbon = mountain.ribbon
    rows = slice(200, 450)  # the traverse
    north, south = (
        terrain_heights(mountain.terrain, points_across(ribbon, np.full(len(ribbon.centre), side))[rows])
        for side in (-50.0, 50.0)
    )
    assert (north - ribbon.centre[rows, 1]).mean() > 10 and (south - ribbon.centre[rows, 1]).mean() < -10
    assert (mountain.place.walls[:, 10] == Front.SLOPING).sum() > 300 and mountain.theme == "alpine"


@pytest.mark.parametrize("name", ["mountain", "town"])
def test_no_land_lies_over_the_road(request, name):
    """Near or far: not the terrain, its coarse copy, the far land, or a bank outside a tunnel."""
    track = request.getfixturevalue(name)
    ribbon, far = track.ribbon, track.place.far
    is_open = np.ones(len(ribbon.centre), dtype=bool)
    for each in track.landmarks:
        is_open[max(each.rows.start - 2, 0) : each.rows.stop + 2] &= not each.kind.roof_m
    road = np.concatenate(
        [points_across(ribbon, side * ribbon.road[:, int(side > 0)])[is_open] for side in (-1, 0, 1)]
    )
    fine, coarse, _ = terrain_tiles(track, load_theme(track.theme))
    x, z = np.meshgrid(far.x, far.z, indexing="ij")
    meshes = fine, coarse, sheet(np.stack([x, far.heights, z], axis=-1))
    for corners in track.place.banks.astype(float), *(each.positions[each.triangles] for each in meshes):
        spot, face = shapely.STRtree(shapely.polygons(corners[..., ::2])).query(
            shapely.points(road[:, ::2]), "within"
        )
        a, b, c = corners[face].transpose(1, 0, 2)
        normals = np.cross(b - a, c - a)
        assert ((normals * (a - road[spot])).sum(axis=1) / normals[:, 1]).max(initial=-1.0) < 0.05


@pytest.mark.parametrize(
    ("latitude", "heights", "theme"),
    [
        (46.5, (900, 2750), "alpine"),
        (62.0, (20, 850), "alpine"),
        (39.8, (5, 680), "coast/riviera"),
        (50.4, (370, 470), "forest"),
        (-52.5, (2, 9), "forest/farmland"),
        (26.0, (5, 20), "desert"),
        (None, None, "forest"),
    ],
)
def test_the_theme_follows_the_height_the_climb_and_the_latitude(latitude, heights, theme):
    assert choose_theme(latitude, heights and np.array(heights), 0.0, False).theme == theme
    assert load_theme(theme)


def test_flat_land_at_sea_level_is_fields_and_no_sea_even_with_a_bare_map(tmp_path):
    np.random.default_rng(0).integers(-2, 2, (1201, 1201)).astype(">i2").tofile(
        tile := tmp_path / "N43E007.hgt"
    )
    lines = places.town_map(tmp_path / "town.osm").read_text().splitlines()
    (bare := tmp_path / "bare.osm").write_text(
        "\n".join(each for each in lines if "<way" not in each or "primary" in each)
    )
    tile.with_stem("N43E008").write_bytes(tile.read_bytes())
    track = load_track(str(imported(bare, road="quay street", heights=(tile, tile.with_stem("N43E008")))))
    assert (track.sea, track.theme) == (None, "forest/farmland") and (
        track.place.tints[..., 3] > 0
    ).mean() > 0.9


def test_a_snow_line_at_the_height_of_the_start_is_written(tmp_path):
    ride = places.gpx(tmp_path / "pass.gpx", places.mountain_pass(legs=2), (10.4, 46.5))
    text = imported_text(replace(import_road(ride).plan, snow_line_m=0), [], ride)
    assert tomllib.loads(text)["snow_line"] == 0


def test_a_named_theme_is_kept(tmp_path):
    ride = places.gpx(tmp_path / "pass.gpx", places.mountain_pass(legs=2), (10.4, 46.5))
    assert preview(str(imported(ride, theme="desert"))).theme == "desert"
