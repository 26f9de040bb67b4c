"""A rival answers what a player could see, and no sooner than a person could."""

import math

from components.clock import TICK_HZ
from components.combat import Side, Weapon
from components.command import Command
from components.events import SwingAnnounced
from components.fight_rules import FightRules
from components.race import Dice
from components.rival import Defence, Goal, Rival, Temper
from components.rival_rules import RivalRules
from components.track import RoadPosition
from systems.ai.appeal import is_feared
from systems.ai.goals import hold_lane
from systems.ai.openings import is_open_season
from systems.maths import roll
from systems.rules.reach import riders_near, side_in_reach
from systems.rules.sightings import is_aimed_at
from systems.world import World

FLAT_OUT_MPS = 200.0  # no limit of the goal's own: its pace still holds


def notice_swings(world: World, dt: float) -> None:
    for swing in world.events(SwingAnnounced):
        for entity in riders_near(world, swing.bike):
            has_a_mind = world.find(entity, Rival) and world.find(entity, Defence)
            if has_a_mind and is_aimed_at(world, swing.bike, entity):
                _answer(world, entity, swing)


def _answer(world: World, entity: int, swing: SwingAnnounced) -> None:
    rules, dice = world.single(RivalRules), world.single(Dice)
    rival, defence = world.get(entity, Rival), world.get(entity, Defence)
    style = rules.styles[rival.personality.style]
    is_alert = world.tick < world.get(entity, Temper).give_up_tick + rules.defence.alert_ticks
    if roll(dice) >= style.attention * (rules.defence.alertness if is_alert else 1.0):
        return
    blow_tick = world.tick + world.single(FightRules).strikes[swing.weapon].windup_ticks
    from_tick = _reaction_tick(world, rival)
    if style.times_parries:
        from_tick = max(from_tick, blow_tick - round(roll(dice, *rules.defence.parry_early_s) * TICK_HZ))
    if style.runs and rival.goal is not Goal.OBEY:
        _plan(world, defence, from_tick, from_tick + rules.defence.run_ticks, swing.side)
    else:
        _plan(world, defence, from_tick, blow_tick + rules.defence.hold_ticks)


def keep_watch(world: World, dt: float) -> None:
    """Before any wind-up, the wary guard against whoever draws level, and a runner makes off."""
    if not is_open_season(world):
        return
    rules, dice = world.single(RivalRules), world.single(Dice)
    hunted = {temper.victim: temper for _, temper in world.query(Temper)}
    for entity, rival, temper, defence in world.query(Rival, Temper, Defence):
        style = rules.styles[rival.personality.style]
        if temper.striking_at is not None:
            continue
        if style.runs and temper.victim is None and entity in hunted and roll(dice) < style.attention * dt:
            from_tick = _reaction_tick(world, rival)
            _plan(world, defence, from_tick, from_tick + rules.defence.run_ticks, hunted[entity].kick_side)
        elif roll(dice) < style.wariness_per_s * dt and _is_menaced(world, entity, entity in hunted):
            from_tick = _reaction_tick(world, rival)
            _plan(world, defence, from_tick, from_tick + rules.defence.wary_ticks)


def _is_menaced(world: World, entity: int, is_hunted: bool) -> bool:
    strikes, nearly_m = world.single(FightRules).strikes, world.single(RivalRules).defence.wary_m
    for other in riders_near(world, entity):
        weapon = world.get(other, Weapon).name
        means_harm = is_hunted or is_feared(world, other) or world.find(other, Rival) is None
        if means_harm and side_in_reach(world, strikes[weapon], other, entity, margin_m=-nearly_m):
            return True
    return False


def _reaction_tick(world: World, rival: Rival) -> int:
    slower_s = roll(world.single(Dice), *world.single(RivalRules).defence.slower_s)
    return world.tick + math.ceil((rival.difficulty.reaction_s + slower_s) * TICK_HZ)


def _plan(
    world: World, defence: Defence, from_tick: int, until_tick: int, running_to: Side | None = None
) -> None:
    """What it is doing already, or about to do, it keeps doing for longer."""
    if world.tick >= defence.until_tick:
        defence.from_tick, defence.running_to = from_tick, running_to
    defence.until_tick = max(defence.until_tick, until_tick)


def is_guarding(defence: Defence, tick: int) -> bool:
    return defence.from_tick <= tick < defence.until_tick and defence.running_to is None


def defend(world: World, dt: float) -> None:
    tick = world.tick
    for entity, rival, defence, command in world.query(Rival, Defence, Command):
        command.guard = is_guarding(defence, tick)
        if rival.goal is Goal.FLEE and rival.goal_mps is None and defence.running_to is not None:
            aside_m = defence.running_to * world.single(RivalRules).defence.run_aside_m
            hold_lane(rival, world.get(entity, RoadPosition).lateral_m + aside_m, FLAT_OUT_MPS)
