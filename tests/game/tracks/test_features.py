"""Ramps, gaps, dirt, ice and hand-placed scenery, as they are ridden."""

from functools import cache

import pytest

from components.bike import Footing, Grip
from components.events import Crashed
from components.race import Progress, Tally
from components.track import RoadPosition
from game.base.errors import UserError
from game.tracks.catalogue import load_track
from tests.support.ride import Ride

ROAD = """format = 1
name = "Stunts"
width = 16
landmarks = []
points = [
  { x = 0, y = 0, radius = 60 }, { x = 0, y = 600, radius = 60 },
  { x = 160, y = 600, radius = 60 }, { x = 160, y = -200, radius = 60 }, { x = 0, y = -200, radius = 60 },
]
"""
STUNTS = """
features = [
  { kind = "ramp", at = 220, height = 1.0 },
  { kind = "dirt", at = 500, length = 150 },
  { kind = "gap", at = 1000, length = 14 },
  { kind = "slippery", at = 1400, length = 150 },
]
scenery = [
  { model = "rock", at = 1700, across = 0, scale = 1.5 },
  { model = "cottage", at = 300, across = -30 },
]
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    @cache
    def build(more=STUNTS, reverse=False):
        (path := tmp_path_factory.mktemp("tracks") / "stunts.toml").write_text(ROAD + more)
        return load_track(str(path), reverse=reverse)

    return build


def test_a_ramp_throws_a_bike_and_it_lands(built):
    ride = Ride(built()).put(200, kmh=120)
    airborne = [not ride.cruise(120)[Footing].supported for _ in ride.ticks(3)]
    assert 0.4 < sum(airborne) / 120 < 1.5 and not (airborne[-1] or ride.events(Crashed))


@pytest.mark.parametrize(("kmh", "falls"), [(30, 1), (110, 0)])
def test_a_gap_takes_speed_and_whoever_falls_in_gets_a_run_up(built, kmh, falls):
    ride = Ride(built()).put(960, kmh=kmh)
    for _ in ride.ticks(20):
        if ride.cruise(180 if ride.events(Crashed) else kmh)[RoadPosition].distance_m > 1080:
            break
    assert (ride[Tally].crashes, ride[RoadPosition].distance_m > 1080) == (falls, True)


@pytest.mark.parametrize(("at_m", "share"), [(400, 1.0), (510, 0.7), (1410, 0.45)])
def test_dirt_and_ice_have_less_grip(built, at_m, share):
    assert Ride(built()).put(at_m, kmh=20).run(0.3)[Grip].available_mps2 == pytest.approx(
        27 * share, rel=0.02
    )


def test_a_rock_on_the_road_is_solid(built):
    assert Ride(built()).put(1685, kmh=100).run(1).speed() < 15


@pytest.mark.parametrize(
    "setup",
    [
        {},
        pytest.param({"handling": "simulation", "weather": "rain"}, marks=pytest.mark.slow),
        pytest.param({"reverse": True, "difficulty": "easy"}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_rivals_cope_with_them_all(built, setup):
    track = built(reverse=setup.pop("reverse", False))
    ride = Ride(track, bikes=0, rivals=3, laps=1, combat=False, **setup)
    ride.until(lambda: ride.race.outcome, 120)
    assert all(ride[Progress, each].finish_time_s for each in ride.rivals)
    assert [(ride[Tally, each].crashes, ride[Tally, each].recoveries) for each in ride.rivals] == [(0, 0)] * 3


def test_only_what_changes_the_ride_starts_the_records_afresh(built):
    plain = built("").revision
    assert built('scenery = [{ model = "pine", at = 9, across = 40, solid = 0 }]').revision == plain
    assert built().revision != plain


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ('features = [{ kind = "lava", at = 300 }]', "lava"),
        ('features = [{ kind = "dirt", at = 300 }, { kind = "ramp", at = 305 }]', "overlap"),
        ('features = [{ kind = "dirt", at = 9000 }]', "past an end"),
        ('features = [{ kind = "gap", at = 590 }]', "straight"),
        ('features = [{ kind = "gap", at = 300, length = 60 }]', "clear"),
        ('scenery = [{ model = "cotage", at = 300, across = 20 }]', "cottage"),
    ],
)
def test_what_cannot_be_ridden_is_refused(built, more, cause):
    with pytest.raises(UserError, match=rf"stunts\.toml.*{cause}"):
        built(more)
