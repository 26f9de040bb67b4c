"""What the lesson tells its pupil in a fight: why a try failed, and what is holding things up."""

from components.bike import Footing
from components.clock import LONG_AGO
from components.combat import Guard, Strike
from components.events import Blocked, Missed, SwingLanded
from components.fight_rules import FightRules
from components.modes import Partner, Pupil, Remark
from components.track import PAVED, RoadPosition, Track
from game.modes.rules import LessonStep, mode_rules
from systems.road.ribbon import gap_along
from systems.rules.reach import offset_of, side_of
from systems.world import World


def step_in_hand(world: World) -> LessonStep | None:
    """None while the last one is being praised, and after the lesson."""
    pupil, steps = world.single(Pupil), mode_rules().lesson.steps
    return steps[pupil.step] if pupil.step < len(steps) and pupil.share < 1.0 else None


def lead_m(world: World, partner: int, pupil: int) -> float:
    """How far up the road the partner is."""
    here, there = (world.get(bike, RoadPosition).distance_m for bike in (pupil, partner))
    return gap_along(world.single(Track).ribbon, here, there)


def tell(world: World, remark: Remark) -> None:
    pupil = world.single(Pupil)
    pupil.remark, pupil.remark_until_s = remark, world.time + mode_rules().lesson.remark_s


def explain_failures(world: World, dt: float) -> None:
    step, (bike, _, guard) = step_in_hand(world), world.query(Pupil, Guard)[0]
    if step is None or not step.is_fight:
        return
    for partner, sparring in world.query(Partner):
        for miss in world.events(Missed):
            if miss.bike == bike and step.partner != "swings" and _hold_up(world, bike) is None:
                is_other_side = side_of(offset_of(world, bike, partner)[0]) is not miss.side
                tell(
                    world,
                    Remark.WRONG_SIDE if is_other_side and sparring.is_alongside else Remark.OUT_OF_REACH,
                )
    for hit in world.events(SwingLanded):
        if hit.victim == bike:
            tell(world, _why_hit(world, hit))
    if "steals" in step.goals and any(block.bike == bike for block in world.events(Blocked)):
        tell(world, Remark.TAPPED if guard.parry_until_tick == LONG_AGO else Remark.TOO_EARLY)


def _why_hit(world: World, hit: SwingLanded) -> Remark:
    strike, raised_tick = world.get(hit.victim, Strike), world.get(hit.victim, Guard).raised_tick
    if strike.is_coming or strike.has_missed:
        return Remark.STRIKING
    was_up = world.tick - raised_tick <= world.single(FightRules).strikes[hit.weapon].windup_ticks
    return Remark.LET_GO if was_up else Remark.TOO_LATE


def give_directions(world: World, dt: float) -> None:
    """They show for as long as they are true, once any remark on a try has been read."""
    step, (bike, pupil) = step_in_hand(world), world.query(Pupil)[0]
    if world.time >= pupil.remark_until_s:
        pupil.remark = _hold_up(world, bike) if step and step.is_fight else None


def _hold_up(world: World, bike: int) -> Remark | None:
    rules, footing = mode_rules().lesson, world.get(bike, Footing)
    if footing.supported and footing.surface not in PAVED:
        return Remark.OFF_ROAD
    if footing.forward_mps < rules.least_mps:
        return Remark.TOO_SLOW
    for partner, sparring in world.query(Partner):
        if abs(ahead_m := lead_m(world, partner, bike)) > rules.out_of_sight_m:
            return Remark.PARTNER_AHEAD if ahead_m > 0.0 else Remark.PARTNER_BEHIND
        if sparring.adrift_s > rules.partner.adrift_s:
            return Remark.WEAVING
    return None
