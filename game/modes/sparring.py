"""The lesson's partner: a rival under orders, who rides beside the pupil by its own bars and pedals."""

import math

from components.bike import Bike, Footing, Steering
from components.body import Body
from components.clock import LONG_AGO
from components.combat import FIST, KICK, Side, Stability, Strike, StrikePhase, Weapon
from components.command import Command
from components.events import KickAnnounced, SwingAnnounced
from components.fight_rules import FightRules
from components.modes import Partner, Pupil, Remark
from components.recovery import Watchdog
from components.rival import Defence, Intent, Orders, Rival, Route
from components.track import RoadPosition, Track
from game.modes.coaching import lead_m, step_in_hand, tell
from game.modes.rules import LessonStep, PartnerRules, mode_rules
from systems.ai.goals import hold_lane
from systems.ai.openings import acceleration, drift_of
from systems.maths import clamp, ramp
from systems.rules.reach import side_of
from systems.world import World


def take_on_partner(world: World) -> None:
    """Under orders it picks no fights, and with no `Defence` it never guards or runs."""
    for entity, _ in world.query(Rival):
        if world.find(entity, Pupil) is None:
            world.add(entity, Partner(), Orders(Intent(), until_tick=-LONG_AGO))
            world.remove(entity, Defence)


def steady_the_pace(world: World, dt: float) -> None:
    """A key is all or nothing, and nobody could draw level with a pupil who is flat out."""
    rules, (_, pupil, footing, command) = mode_rules().lesson, world.query(Pupil, Footing, Command)[0]
    if _step(pupil).is_fight and (excess := ramp(footing.forward_mps, rules.cruise_mps)):
        command.throttle, command.boost = min(command.throttle, 1.0 - excess), False


def keep_station(world: World, dt: float) -> None:
    """Ahead and out of the way until the fight, and then level and in reach."""
    rules, (bike, pupil, theirs) = mode_rules().lesson, world.query(Pupil, RoadPosition)[0]
    step, own = _step(pupil), rules.partner
    for entity, partner, rival, route, road in world.query(Partner, Rival, Route, RoadPosition):
        aside_m = _beside_m(world, step, bike) if step.is_fight else own.lead_aside_m
        left_m, right_m = route.limits_m[theirs.station]
        partner.usual_lane_m += (theirs.lateral_m - partner.usual_lane_m) * dt / own.usual_over_s
        if not left_m <= partner.usual_lane_m + partner.side * aside_m <= right_m:
            partner.side = Side.LEFT if partner.usual_lane_m > (left_m + right_m) / 2 else Side.RIGHT

        side, ahead_m, place_m = (
            partner.side,
            lead_m(world, entity, bike),
            0.0 if step.is_fight else own.lead_m,
        )
        apart_m = (road.lateral_m - theirs.lateral_m) * side
        if apart_m < own.nearest_m / 2 and step.is_fight:  # it has to get round them first
            place_m = math.copysign(own.crossing_gap_m, ahead_m)
            if abs(ahead_m) < own.crossing_gap_m / 2:
                side = side_of(road.lateral_m - theirs.lateral_m)

        # Close by it follows every swerve. From afar that would only slow it down.
        along_mps, drift_mps = _course_mps(world, own, bike)
        heed = 1.0 - ramp(abs(ahead_m), own.heeds_swerves_m)
        lane_m = partner.usual_lane_m + (theirs.lateral_m - partner.usual_lane_m) * heed + side * aside_m
        if world.tick < world.get(entity, Stability).grace_until_tick:
            lane_m = road.lateral_m  # it goes with a shove, or it would overshoot as its grip came back
        speed_mps = max(along_mps + _closing_mps(own, place_m - ahead_m), 0.0)
        hold_lane(rival, lane_m, speed_mps, drift_mps * heed if left_m <= lane_m <= right_m else 0.0)
        partner.is_alongside = math.hypot(ahead_m, apart_m - aside_m) < own.alongside_m
        partner.adrift_s = 0.0 if partner.is_alongside else partner.adrift_s + dt
        if speed_mps < rules.least_mps:
            world.get(entity, Watchdog).window = None  # it is waiting, not stuck


def swing_in_rhythm(world: World, dt: float) -> None:
    rules, step, (bike, _, footing) = mode_rules().lesson, step_in_hand(world), world.query(Pupil, Footing)[0]
    for entity, partner, strike, command in world.query(Partner, Strike, Command):
        command.swing = False
        is_its_turn = step is not None and step.partner == "swings"
        if is_its_turn:
            _rearm(world, entity, bike)
        if (
            not is_its_turn
            or partner.adrift_s > rules.partner.adrift_s
            or footing.forward_mps < rules.least_mps
        ):
            partner.swing_tick = max(partner.swing_tick, world.tick + rules.partner.settle_ticks)
        elif partner.is_alongside and world.tick >= partner.swing_tick and strike.phase is StrikePhase.READY:
            command.swing, partner.swing_tick = True, world.tick + rules.partner.swing_every_ticks


def pull_punches(world: World, dt: float) -> None:
    """Each strike finds its victim steady again, so that nobody falls before the step that asks for it."""
    if "takedowns" in _step(world.single(Pupil)).goals:
        return
    begun: list[KickAnnounced | SwingAnnounced] = [
        *world.events(KickAnnounced),
        *world.events(SwingAnnounced),
    ]
    for strike in begun:
        for entity, stability in world.query(Stability):
            if entity != strike.bike:
                stability.restore()


def _step(pupil: Pupil) -> LessonStep:
    steps = mode_rules().lesson.steps
    return steps[min(pupil.step, len(steps) - 1)]


def _beside_m(world: World, step: LessonStep, pupil: int) -> float:
    """The middle of the reach that the step's moves share."""
    rules, held = mode_rules().lesson.partner, world.get(pupil, Weapon).name
    moves = {"takes kicks": [KICK], "swings": [rules.weapon], "takes swings": [held]}.get(step.partner)
    spans = [world.single(FightRules).strikes[move].across_m for move in moves or (KICK, held)]
    return max((max(near for near, _ in spans) + min(far for _, far in spans)) / 2, rules.nearest_m)


def _course_mps(world: World, rules: PartnerRules, pupil: int) -> tuple[float, float]:
    """The pupil's speed along the road and across it, as they soon will be. One who is down is waited for."""
    here = world.single(Track).ribbon.stations[world.get(pupil, RoadPosition).station]
    velocity = world.get(pupil, Body).velocity
    along_mps = velocity.x * here.ahead_x + velocity.z * here.ahead_z
    if along_mps <= 0.0 or not world.get(pupil, Bike).ridden:
        return 0.0, 0.0
    swerve_mps2 = along_mps * (world.get(pupil, Steering).yaw_rps - along_mps * here.curvature)
    soon_s = rules.foresight_s
    return along_mps + acceleration(world, pupil) * soon_s, drift_of(world, pupil) + swerve_mps2 * soon_s


def _closing_mps(rules: PartnerRules, gap_m: float) -> float:
    """No faster than lets it match speeds on arriving: v² = 2·a·d."""
    most_mps = math.sqrt(2 * rules.closing_mps2 * abs(gap_m))
    return clamp(gap_m * rules.closing_per_s, -most_mps, min(most_mps, rules.most_closing_mps))


def _rearm(world: World, partner: int, pupil: int) -> None:
    """Whatever was stolen, dropped or picked up, the partner has its weapon and the pupil a free hand."""
    world.get(partner, Weapon).name = mode_rules().lesson.partner.weapon
    if (hand := world.get(pupil, Weapon)).name != FIST:
        hand.name = FIST
        tell(world, Remark.HANDED_BACK)
