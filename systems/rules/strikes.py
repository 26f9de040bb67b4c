"""Every kick and swing: wind up, strike, recover."""

from components.body import Collider
from components.clock import TICK_S
from components.combat import KICK, Side, Stability, Stagger, Strike, StrikePhase, Weapon
from components.command import Command
from components.events import KickAnnounced, Missed, SwingAnnounced
from components.fight_rules import FightRules, StrikeRule
from components.race import Race
from systems.rules.blows import land
from systems.rules.reach import lead_s, likeliest_target, side_of, targets
from systems.world import World

_READY = StrikePhase.READY


def run_strikes(world: World, dt: float, margin_m: float = 0.0) -> None:
    """A blow lands with at least `margin_m` to spare, which only a prediction asks for."""
    race, rules, striking = world.single(Race), world.single(FightRules), []
    for entity, strike, command, collider, stagger in world.query(Strike, Command, Collider, Stagger):
        kick = None
        if command.kick_left and not strike.left_held:
            kick = Side.LEFT
        elif command.kick_right and not strike.right_held:
            kick = Side.RIGHT
        swing = command.swing and not strike.swing_held
        strike.left_held, strike.right_held = command.kick_left, command.kick_right
        strike.swing_held = command.swing
        if strike.phase is _READY and not (kick or swing or strike.queued or strike.swing_queued):
            continue
        if collider.ghost or not (race.combat and race.started):
            strike.phase, strike.queued, strike.swing_queued = _READY, None, False
            continue
        if (kick or swing) and not strike.is_coming:
            _queue(world, rules, entity, strike, kick)
        _advance(world, entity, strike, rules.strikes[strike.move])
        is_due = world.tick >= max(strike.wait_until_tick, stagger.reeling_until_tick)
        if strike.phase is _READY and is_due and (strike.queued or strike.swing_queued):
            _wind_up(world, rules, entity, strike)
        if strike.phase is StrikePhase.ACTIVE:
            striking.append((entity, strike))
    # Afterwards, so that two blows on one tick both land, whoever comes first in the list.
    for entity, strike in striking:
        _hit(world, entity, strike, rules.strikes[strike.move], margin_m)


def seconds_to_blow(world: World, strike: Strike) -> float:
    if strike.phase is not StrikePhase.WINDUP:
        return 0.0
    windup_ticks = world.single(FightRules).strikes[strike.move].windup_ticks
    return max(strike.phase_tick + windup_ticks - world.tick, 0) * TICK_S


def _queue(world: World, rules: FightRules, entity: int, strike: Strike, kick: Side | None) -> None:
    strike.queued, strike.swing_queued = kick, kick is None
    if strike.phase is StrikePhase.RECOVERY:
        # The follow-up's window opens just as the last victim's grace ends.
        last, coming = rules.strikes[strike.move], rules.strikes[_queued_move(world, entity, strike)]
        strike.wait_until_tick = strike.landed_tick + last.grace_ticks - coming.windup_ticks


def _queued_move(world: World, entity: int, strike: Strike) -> str:
    return world.get(entity, Weapon).name if strike.swing_queued else KICK


def _advance(world: World, entity: int, strike: Strike, rule: StrikeRule) -> None:
    elapsed = world.tick - strike.phase_tick
    if strike.phase is StrikePhase.WINDUP and elapsed >= rule.windup_ticks:
        strike.phase, strike.phase_tick = StrikePhase.ACTIVE, world.tick
    elif strike.phase is StrikePhase.ACTIVE and elapsed >= rule.active_ticks:
        strike.phase, strike.phase_tick = StrikePhase.RECOVERY, world.tick
        if strike.has_missed:
            world.send(Missed(entity, strike.side, strike.move))
    elif strike.phase is StrikePhase.RECOVERY and elapsed >= rule.recovery_ticks:
        strike.phase = _READY


def _wind_up(world: World, rules: FightRules, entity: int, strike: Strike) -> None:
    strike.move = _queued_move(world, entity, strike)
    if strike.queued is not None:
        strike.side = strike.queued
        world.send(KickAnnounced(entity, strike.side))
    else:
        rule = rules.strikes[strike.move]
        if target := likeliest_target(world, rule, entity, lead_s(rule)):
            strike.side = side_of(target[1])
        world.send(SwingAnnounced(entity, strike.side, strike.move))
    strike.phase, strike.phase_tick = StrikePhase.WINDUP, world.tick
    strike.queued, strike.swing_queued = None, False
    strike.landed_on.clear()


def _hit(world: World, entity: int, strike: Strike, rule: StrikeRule, margin_m: float) -> None:
    for victim in targets(world, rule, entity, strike.side, margin_m):
        if victim in strike.landed_on or world.tick < world.get(victim, Stability).grace_until_tick:
            continue
        strike.landed_on.append(victim)
        strike.landed_tick = world.tick
        land(world, entity, victim, strike)
        if strike.move != KICK:  # a weapon stops at the first thing that it meets
            strike.phase, strike.phase_tick = StrikePhase.RECOVERY, world.tick
            return
