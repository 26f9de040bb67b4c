"""The figures in data/, as someone who follows docs/rules.md meets them."""

import math
import re
import tomllib
from pathlib import Path

import pytest
from pyglm.glm import length

from components.bike import Footing
from components.body import Body
from components.controls import Feel
from components.fight_rules import FightRules
from components.rival_rules import RivalRules
from components.rules import Rules
from components.specs import BikeSpec, Handling
from game.base import tuning
from game.base.errors import UserError
from game.base.files import decode
from game.base.paths import bundled
from game.session.headless import medals
from systems.ai.openings import road_is_easy
from systems.input.device_seat import ramp_steering
from tests.support import roads
from tests.support.ride import Ride

PAGE = Path(__file__).resolve().parents[2] / "docs/rules.md"
RECORDS = {
    "rules": Rules,
    "fight": FightRules,
    "rivals": RivalRules,
    "bikes/stock": BikeSpec,
    "handling/arcade": Handling,
    "feel": Feel,
}


def document(name):
    return tomllib.loads((bundled("data") / f"{name}.toml").read_text(encoding="utf-8"))


def places(table, above=""):
    """Every key, with its value: `harm` and `harm.blame_s` alike."""
    for key, value in table.items():
        yield above + key, value
        if isinstance(value, dict):
            yield from places(value, f"{above}{key}.")


def test_every_key_that_the_manual_names_exists():
    """In a table, a key is in the file that its heading names."""
    checked = 0
    for section in re.split(r"^#+ ", PAGE.read_text(encoding="utf-8"), flags=re.MULTILINE):
        heading, _, body = section.partition("\n")
        rows = [line for line in body.splitlines() if line.startswith("|")]
        for name in re.findall(r"`data/(\S+)\.toml`", heading):
            named = set(re.findall(r"`(.+?)`", "".join(rows)))
            assert named and not named - dict(places(document(name))).keys(), heading
            checked += len(named)
    assert checked > 30


def test_every_file_and_tool_that_the_manual_names_exists():
    page, root = PAGE.read_text(encoding="utf-8"), PAGE.parents[1]
    tools = (f"tools/{name.replace('-', '_')}.py" for name in re.findall(r"`make (?!test)([\w-]+)", page))
    assert not [path for path in (*re.findall(r"`(data/\S*)`", page), *tools) if not (root / path).exists()]


@pytest.fixture
def retune(monkeypatch):
    def change(name, place, value):
        table = edited = document(name)
        *tables, key = place.split(".")
        for each in tables:
            table = table[each]
        table[key] = value
        record = decode(Path(f"{name}.toml"), tuning.with_ticks(edited), RECORDS[name])
        monkeypatch.setitem(tuning._offered, name, record)

    return change


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("rules", "draft.build_s"),
        ("rivals", "riding.to_lane_s"),
        ("bikes/stock", "steering.response_s"),
        ("handling/arcade", "brake_mps2"),
        ("feel", "key_centre_s"),
    ],
)
def test_a_divisor_of_zero_is_refused_by_name(retune, name, place):
    with pytest.raises(UserError, match=f"{place.rpartition('.')[2]}: expected a number > 0"):
        retune(name, place, 0.0)


def test_a_missing_time_is_named_as_the_file_would_name_it():
    rules = document("rules")
    del rules["harm"]["blame_s"]
    with pytest.raises(UserError, match="'blame_s' is missing"):
        decode(Path("rules.toml"), tuning.with_ticks(rules), Rules)


def test_a_dead_zone_leaves_some_travel_and_full_lock_may_come_at_once(retune):
    with pytest.raises(UserError, match="stick_dead_zone: expected a number < 1"):
        retune("feel", "stick_dead_zone", 1.0)
    retune("feel", "key_full_lock_s", document("feel")["key_half_lock_s"])
    assert ramp_steering(tuning.load("feel", Feel), 0.5, 1, 1 / 120) == 1.0


def test_retuning_the_rules_makes_medal_times_stale(retune):
    before = medals.stamp_of(medals.Ride("revision", "stock", "arcade"))
    retune("rules", "surfaces.blend_s", 0.0)
    assert medals.stamp_of(medals.Ride("revision", "stock", "arcade")) != before


def test_with_no_time_to_blend_a_surface_takes_effect_at_once(retune):
    retune("rules", "surfaces.blend_s", 0.0)
    ride = Ride(roads.straight(fenced=False)).put(300, lateral_m=14.0, kmh=50)
    ride.tick()
    assert ride[Footing].grip == pytest.approx(ride.world.single(Rules).surfaces.terrain.grip)


def test_rivals_can_plan_a_kick_that_takes_no_time():
    ride = Ride(roads.straight(), bikes=0, rivals=1).put(300, kmh=100).run(0.1)
    assert road_is_easy(ride.world, ride.bike, 0.0)


def zeroes():
    for name in RECORDS:
        for place, value in places(document(name)):
            if re.match(r"strikes\.(fist|wrench|chain)|styles\.(?!plain)", place):
                continue  # one row of a kind is enough
            if isinstance(value, float):
                yield pytest.param(name, place, 0.0, id=f"{name}-{place}")
            elif isinstance(value, list) and isinstance(value[0], float):
                yield pytest.param(name, place, [0.0] * len(value), id=f"{name}-{place}")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "place", "zero"), list(zeroes()))
def test_any_figure_made_zero_is_refused_or_raced(retune, name, place, zero):
    try:
        retune(name, place, zero)
    except UserError as error:
        assert place.rpartition(".")[2] in str(error)
        return
    ride = Ride(roads.oval(), rivals=3, brake_assist=True)
    ride.race.green_tick = -ride.world.single(RivalRules).attack.truce_ticks
    for elapsed in ride.command(throttle=1.0, boost=True, kick_left=True).ticks(9.0):
        if elapsed == 6.0:
            ride.command(brake=1.0, steer=1.0, rear_brake=True)
    assert all(math.isfinite(length(body.position)) for _, body in ride.world.query(Body))
