"""What a fight looks like, from the real systems' state and events."""

from dataclasses import replace

import pytest
from pyglm import glm

from components.bike import Boost
from components.combat import FIST, KICK, CrashReason, Side, ThrownRider
from components.effects import EffectRules, Flashes, Particles
from components.fight_rules import FightRules
from components.view import Pose, ViewRules
from game.base import tuning
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from systems.render.cut import cut_view
from systems.render.models.bike import SHAPES
from systems.render.models.bike.crests import CRESTS
from systems.render.models.bike.parts import Bone
from systems.render.pipeline.lens import Lens
from systems.render.riders import posing, rig
from systems.render.riders.weapons import armament, tip_of
from systems.rules.crashes import crash
from tests.support import roads
from tests.support.desktop import needing_gl
from tools.stunts.duel import Duel
from tools.stunts.scenes import SCENES, film

RULES = tuning.load("fight", FightRules)
SWINGS = [name for name in RULES.strikes if name != KICK]
STOCK = SHAPES["stock"]


@pytest.fixture(scope="module")
def studio():
    with needing_gl(headless_gpu()) as gpu:
        yield Studio(gpu, (128, 72), "low")


@pytest.fixture(scope="module")
def road():
    return roads.straight()


def head_and_tip(pose, name, rules=RULES):
    weapon = armament(rules, name)
    bones = [glm.mat4()] * Bone.TORSO + posing.limbs_of(STOCK, pose, weapon, 0.0)
    return bones[Bone.HEAD][3].xyz, tip_of(weapon.model, bones)


@pytest.mark.parametrize("side", Side)
@pytest.mark.parametrize("name", SWINGS)
def test_a_wind_up_is_raised_on_its_side_while_there_is_time_to_answer(studio, road, name, side):
    duel = Duel(studio, road, name, side)
    duel.arm(hero=name)
    duel.run(0.1)
    duel.strike(duel.hero)
    duel.run(0.15)
    head, tip = head_and_tip(duel.ride[Pose], name)
    assert tip.y > head.y + 0.1
    assert tip.x * side > 0.3


@pytest.mark.parametrize("name", [*SWINGS, "a mod's"])
def test_a_weapon_reaches_about_as_far_as_its_rule_says(name):
    rules = replace(
        RULES, strikes=RULES.strikes | {"a mod's": replace(RULES.strikes[FIST], across_m=(1.0, 3.0))}
    )
    _, tip = head_and_tip(Pose(swing=1.0, arc=1.0), name, rules)
    assert tip.x == pytest.approx(rules.strikes[name].across_m[1], abs=0.3)


def test_a_guard_is_up_within_a_twentieth_of_a_second_and_after_a_cut(studio, road):
    duel = Duel(studio, road, KICK)
    duel.run(0.1)
    duel.hold(duel.hero, guard=True)
    duel.run(0.05)
    studio.picture()
    assert duel.ride[Pose].guard > 0.9
    duel.world.add(duel.hero, Pose())
    cut_view(duel.world)
    assert duel.ride[Pose].guard > 0.9


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        ("kick", {"hit"}),
        ("chain", {"hit"}),
        ("block", {"block"}),
        ("parry-and-steal", {"parry", "steal"}),
        ("guard-broken", {"hit", "guard_broken"}),
        ("slam", {"hit", "slam"}),
        ("takedown", {"hit", "takedown"}),
    ],
)
def test_each_outcome_has_its_own_flash_and_freezes_and_shakes(studio, road, scene, expected):
    duel, seen, frozen, jolts = SCENES[scene].staged(studio, road), set(), set(), []
    names = {kind: name for name, kinds in duel.world.single(EffectRules).flashes.items() for kind in kinds}

    def watch():
        seen.update(names[flash.kind] for flash in duel.world.single(Flashes).alive)
        frozen.update(bike for bike, pose in duel.world.query(Pose) if pose.frozen_s > 0.0)
        jolts.append(duel.view.camera.jolt)

    duel.run(0.1)
    duel.on_tick = watch
    list(SCENES[scene].play(duel))
    assert (seen, frozen) == (expected, {duel.hero, duel.foe})
    assert max(jolts) > 0.3


@pytest.mark.parametrize("mount", ["chase", "helmet"])
def test_dropped_weapons_and_a_steal_draw_without_fault(studio, road, mount):
    for scene in "pick-up", "parry-and-steal":
        assert len(film(studio, road, SCENES[scene], mount)) == 4
    assert studio.renderer.gpu.context.error == "GL_NO_ERROR"


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_the_helmet_view_shows_both_hands(studio, road, shape):
    duel = Duel(studio, road, KICK)
    camera = duel.view.camera
    camera.mount = "helmet"
    duel.run(0.2)
    root = glm.mat4(glm.translate(-camera.position) * rig.leaning(duel.world, duel.hero))
    bones = posing.bones_of(duel.world, duel.hero, shape, armament(RULES, FIST), root, True)
    for forearm in bones[Bone.FOREARM : Bone.FOREARM + 2]:
        hand = camera.position + glm.dvec3(forearm * glm.vec3(0, 0, -0.3))
        assert all(0.05 < share < 0.95 for share in Lens(camera, (1280, 720)).on_screen(hand))


def test_free_boost_has_a_flame_of_its_own(studio, road):
    duel = Duel(studio, road, KICK)
    duel.ride[Boost].free_s = 5.0
    duel.hold(duel.hero, boost=True)
    duel.run(0.2)
    assert set(duel.world.single(Particles).alive) == {"free_flame"}


def test_a_thrown_riders_joints_stay_above_the_road(studio, road):
    duel = Duel(studio, road, KICK)
    crash(duel.world, duel.foe, CrashReason.UNSEATED)
    [(rider, _)] = duel.world.query(ThrownRider)
    for _ in range(12):
        duel.run(0.1)
        bones = posing.thrown_bones(duel.world, rider, glm.dvec3(0, road.ribbon.centre[0, 1], 0))
        assert min(bone[3].y for bone in bones) > -0.1


def test_every_crest_that_a_livery_names_exists():
    assert {livery.crest for livery in tuning.load("view", ViewRules).liveries} == {"", *CRESTS}
