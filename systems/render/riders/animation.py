"""Each rider's pose, eased towards what the simulation says that they are doing."""

import math

from components.bike import Footing, Grip, Pedals, Steering
from components.clock import TICK_S
from components.combat import KICK, Guard, Stagger, Strike, StrikePhase
from components.events import Blocked, KickLanded, Parried, Recovered, SwingLanded, WeaponTaken
from components.fight_rules import FightRules
from components.race import Progress
from components.view import Pose, ViewRules
from systems.maths import clamp, damp, ramp
from systems.render.models.bike import WHEEL_RADIUS_M
from systems.rules.reach import offset_of, side_of
from systems.world import World

TUCK_MPS = (12.0, 42.0)
FULL_DIVE_MPS2 = 22.0
# Where the leg is heading in each phase, and how quickly.
LEG = {
    StrikePhase.READY: (0.0, 0.08),
    StrikePhase.WINDUP: (-1.0, 0.06),
    StrikePhase.ACTIVE: (1.0, 0.015),
    StrikePhase.RECOVERY: (0.0, 0.16),
}
DOWNSWING_S = 0.07  # the end of a wind-up, so that the weapon arrives with the blow
FOLLOW_THROUGH_S = 0.2
DRAWN_BACK, FOLLOWED_THROUGH, KNOCKED_BACK = -0.22, 2.0, 0.25  # values of `Pose.arc`
CLOSEST_ARC = 0.6  # a blow meets someone who is close before it is at full reach
GUARD_UP_S, GUARD_DOWN_S = 0.016, 0.07
BLOCK_FLINCH = 0.3
AT_REST = 1e-3


def animate_riders(world: World, dt: float) -> None:
    for recovered in world.events(Recovered):
        world.add(recovered.bike, Pose())
    _meet_blows(world, dt)
    _fight(world, dt)
    _ride(world, dt)


def is_fighting(pose: Pose, above: float = AT_REST) -> bool:
    """Whether the pose still shows any move of a fight."""
    return (
        math.hypot(pose.kick, pose.swing, pose.guard, pose.reel, pose.flinch, pose.glance, pose.snatched)
        > above
    )


def wound_up(world: World, strike: Strike) -> tuple[float, float]:
    """How long a wind-up has lasted at the moment of this frame, and how long is left of it."""
    rule = world.single(FightRules).strikes.get(strike.move)  # a replay may name one that has no rule here
    elapsed_s = max(world.tick - 1 + world.blend - strike.phase_tick, 0.0) * TICK_S
    return elapsed_s, max(rule.windup_ticks * TICK_S - elapsed_s, 0.0) if rule else 1.0


def _meet_blows(world: World, dt: float) -> None:
    """Both riders snap to the moment of contact, and hold it."""

    def freeze(striker: int, struck: int) -> tuple[Pose, Pose]:
        poses = world.get(striker, Pose), world.get(struck, Pose)
        for pose in poses:
            pose.frozen_s = world.single(ViewRules).hit_freeze_s + dt
        return poses

    def meet(
        blow: SwingLanded | Blocked | Parried, striker: int, struck: int, end: float
    ) -> tuple[Pose, Pose]:
        own, theirs = freeze(striker, struck)
        if blow.weapon == KICK:  # parried, with a perk
            return own, theirs
        rule = world.single(FightRules).strikes.get(blow.weapon)
        gap_m = abs(offset_of(world, striker, struck)[0])
        own.arc = CLOSEST_ARC + (1.0 - CLOSEST_ARC) * (ramp(gap_m, rule.across_m) if rule else 1.0)
        own.swing, own.swing_side, own.hand, own.follow_through = 1.0, blow.side, blow.side, end
        return own, theirs

    for kick in world.events(KickLanded):
        kicker, victim = freeze(kick.bike, kick.victim)
        kicker.kick, kicker.kick_side, victim.flinch = 1.0, kick.side, float(kick.side)
    for swing in world.events(SwingLanded):
        _, victim = meet(swing, swing.bike, swing.victim, FOLLOWED_THROUGH)
        victim.flinch = float(swing.side)
    for block in world.events(Blocked):
        _, defender = meet(block, block.attacker, block.bike, KNOCKED_BACK)
        defender.guard, defender.flinch = 1.0, BLOCK_FLINCH * block.side
    for parry in world.events(Parried):
        _, defender = meet(parry, parry.attacker, parry.bike, KNOCKED_BACK)
        defender.guard, defender.flinch = 1.0, -BLOCK_FLINCH * parry.side  # into the blow
    for taken in world.events(WeaponTaken):
        if taken.stolen_from is not None:
            thief = world.get(taken.bike, Pose)
            side = side_of(offset_of(world, taken.bike, taken.stolen_from)[0])
            thief.snatched = thief.hand = thief.swing_side = side


def _fight(world: World, dt: float) -> None:
    for _, pose, strike, guard, stagger in world.query(Pose, Strike, Guard, Stagger):
        pose.frozen_s -= dt
        is_reeling = world.tick < stagger.reeling_until_tick
        is_busy = strike.phase is not StrikePhase.READY or guard.up or is_reeling
        if pose.frozen_s <= 0.0 and (is_busy or is_fighting(pose)):
            _kick(pose, strike, dt)
            _swing(world, pose, strike, dt)
            _defend(pose, guard.up, is_reeling, dt)
            glance = strike.side if strike.is_coming else 0.0
            pose.glance += (glance - pose.glance) * damp(dt, 0.08 if glance else 0.25)


def _ride(world: World, dt: float) -> None:
    for _, pose, footing, pedals, steering, grip, progress in world.query(
        Pose, Footing, Pedals, Steering, Grip, Progress
    ):
        pose.wheel_rad = (pose.wheel_rad + footing.forward_mps * dt / WHEEL_RADIUS_M) % math.tau
        # Both bikes stand up a little in a fight, or a blow into a bend would be hidden between them.
        fighting = max(abs(pose.kick), abs(pose.flinch), pose.swing, pose.guard, pose.reel)
        pose.lean_rad += (steering.lean_rad * (1.0 - 0.55 * fighting) - pose.lean_rad) * damp(dt, 0.025)
        pose.dive += (clamp(-grip.along_mps2 / FULL_DIVE_MPS2, -1.0, 1.0) - pose.dive) * damp(dt, 0.12)
        pose.wind = ramp(footing.forward_mps, TUCK_MPS)
        cheering = progress.finish_time_s is not None and progress.place == 1
        tuck = 0.0 if cheering or pedals.brake > 0.2 else pose.wind
        pose.tuck = min(pose.tuck + (tuck - pose.tuck) * damp(dt, 0.2), 1.0 - fighting)
        pose.cheer += (cheering - pose.cheer) * damp(dt, 0.3)


def _kick(pose: Pose, strike: Strike, dt: float) -> None:
    phase = strike.phase if strike.move == KICK else StrikePhase.READY
    if phase is not StrikePhase.READY:
        pose.kick_side = strike.side
    reach, seconds = LEG[phase]
    pose.kick += (reach - pose.kick) * damp(dt, seconds)


def _swing(world: World, pose: Pose, strike: Strike, dt: float) -> None:
    phase = StrikePhase.READY if strike.move == KICK else strike.phase
    if phase is StrikePhase.WINDUP:
        elapsed_s, left_s = wound_up(world, strike)
        drawn = DRAWN_BACK * elapsed_s / (elapsed_s + left_s + TICK_S)
        pose.arc = drawn + (1.0 - drawn) * ramp(-left_s, (-DOWNSWING_S, 0.0))
        pose.follow_through = FOLLOWED_THROUGH
    elif phase is StrikePhase.ACTIVE:
        pose.arc = max(pose.arc, 1.0) + (FOLLOWED_THROUGH - max(pose.arc, 1.0)) * damp(dt, 0.25)
    elif phase is StrikePhase.RECOVERY:
        pose.arc += (pose.follow_through - pose.arc) * damp(dt, 0.07)
    is_following = (
        phase is StrikePhase.RECOVERY and (world.tick - strike.phase_tick) * TICK_S < FOLLOW_THROUGH_S
    )
    if is_following or phase is StrikePhase.WINDUP or phase is StrikePhase.ACTIVE:
        pose.swing_side = strike.side
        pose.swing += (1.0 - pose.swing) * damp(dt, 0.04)
    else:
        pose.swing -= pose.swing * damp(dt, 0.1)
    pose.hand += (pose.swing_side - pose.hand) * damp(dt, 0.025)
    pose.snatched = math.copysign(max(abs(pose.snatched) - dt / 0.3, 0.0), pose.snatched)


def _defend(pose: Pose, is_guarding: bool, is_reeling: bool, dt: float) -> None:
    pose.guard += (is_guarding - pose.guard) * damp(dt, GUARD_UP_S if is_guarding else GUARD_DOWN_S)
    pose.reel += (is_reeling - pose.reel) * damp(dt, 0.07)
    pose.flinch -= pose.flinch * damp(dt, 0.25)
