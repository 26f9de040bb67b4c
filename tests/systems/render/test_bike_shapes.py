"""Every bike's model fits its rider, its lights and its budget."""

from itertools import combinations, product

import numpy as np
import pytest
from pyglm import glm

from components.rival_rules import RivalRules
from components.view import Pose, ViewRules
from game.base import tuning
from game.career.ledger import with_livery
from game.career.rules import career_rules
from game.modes.players import player_livery
from game.race.bikes import bike_spec
from systems.render.models.bike import SHAPES, bike_and_rider, shape_of
from systems.render.models.bike.parts import Bone
from systems.render.models.bike.rider import FOREARM_M, SHIN_M
from systems.render.models.mesh import Paint
from systems.render.riders import figures, rig
from systems.render.riders.bikes import LEAST_M2

VIEW = tuning.load("view", ViewRules)
every_shape = pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)


def test_each_bike_has_a_shape_of_its_own_whatever_its_upgrades():
    assert {shape_of(bike_spec(f"{name}+e1g1b1")) for name in tuning.names("bikes")} == set(SHAPES.values())


@pytest.mark.parametrize("level", range(3))
def test_on_low_no_bike_has_more_triangles_than_the_stock_one(level):
    sides, least_m2 = VIEW.qualities["low"].bike_sides[level], LEAST_M2[level]
    counts = {
        name: len(bike_and_rider(shape, sides).without_slivers(least_m2).triangles)
        for name, shape in SHAPES.items()
    }
    assert max(counts.values()) == counts["stock"]


@every_shape
def test_hands_stay_on_the_grips_and_feet_on_the_pegs(shape):
    for tuck, lean_rad in product((0.0, 0.5, 1.0), (-0.5, 0.0, 0.5)):
        bones = rig.rider_bones(figures.seated(shape, Pose(tuck=tuck, lean_rad=lean_rad), 0.0))
        for bone, length_m, place in (Bone.FOREARM, FOREARM_M, shape.grip), (Bone.SHIN, SHIN_M, shape.ankle):
            end = bones[bone + 1 - Bone.TORSO] * glm.vec3(0, 0, -length_m)
            assert glm.distance(end, glm.vec3(place)) < 0.03


@every_shape
def test_glows_flames_and_hands_are_where_the_model_has_something_for_them(shape):
    chassis = shape.build(12)[Bone.CHASSIS]

    def gap_m(point, paint):
        return np.linalg.norm(chassis.positions[chassis.extras[:, 0] == paint] - point, axis=1).min()

    assert gap_m(shape.headlamp, Paint.GLOWING) < 0.16
    assert gap_m(shape.tail_lamp, Paint.BRAKE_LIGHT) < 0.16
    assert all(gap_m(tip, Paint.OWN) < 0.01 for tip in shape.exhausts)
    assert gap_m(shape.grip, Paint.OWN) < 0.1


def test_no_two_liveries_share_a_number_a_colour_or_a_pattern():
    for a, b in combinations(VIEW.liveries, 2):
        assert a.number != b.number
        assert a.stripes != b.stripes
        assert np.linalg.norm(np.subtract([*a.main, *a.trim], [*b.main, *b.trim])) > 80


def test_every_rival_has_a_livery_that_no_player_can_choose():
    rivals = range(1, len(tuning.load("rivals", RivalRules).roster) + 1)
    assert sorted([*rivals, *career_rules().liveries]) == list(
        range(len(VIEW.liveries) - 1)
    )  # the police have the last


def test_a_profile_from_before_the_new_rivals_keeps_its_paint(store):
    store.change(with_livery(8))
    assert [VIEW.liveries[player_livery(store, seat)].number for seat in range(4)] == [19, 13, 88, 50]
