"""Rivals kick and swing as a player does, when they can see that it will land."""

from components.body import Collider
from components.clock import TICK_HZ, TICK_S
from components.combat import KICK, Guard, Side, Stability, Stagger, Strike, StrikePhase, Weapon
from components.command import Command
from components.controls import Player
from components.fight_rules import FightRules, StrikeRule
from components.race import Dice
from components.rival import Rival, Temper
from components.rival_rules import AttackRules, RivalRules
from components.track import RoadPosition, Track
from systems.ai.appeal import is_feared, is_shaken, keenness, temptations
from systems.ai.goals import RACING
from systems.ai.openings import is_fair_game, is_open_season, road_is_easy
from systems.maths import roll
from systems.rules.reach import lead_s, offset_of, out_of_reach_m, riders_near, side_of
from systems.world import World


def attack(world: World, dt: float) -> None:
    field = world.query(Rival, Temper, Strike, Command)
    for _, _, temper, strike, command in field:
        if temper.striking_at is not None:
            command.kick_left = command.kick_right = command.swing = False
            temper.striking_at = temper.striking_at if strike.is_coming else None
    if not is_open_season(world):
        return
    rules = world.single(RivalRules).attack
    for entity, rival, temper, strike, command in field:
        is_reeling = world.tick < world.get(entity, Stagger).reeling_until_tick
        if is_reeling or strike.phase is not StrikePhase.READY:
            continue
        for victim in _candidates(world, rules, entity, rival, temper, dt):
            attackers = sum(
                victim in (each.victim, each.striking_at) for _, _, each, _, _ in field if each is not temper
            )
            if attackers < rules.most_attacks and _try_strike(world, entity, rival, temper, command, victim):
                break


def choose_move(world: World, entity: int, rival: Rival) -> str:
    kicking = world.single(RivalRules).styles[rival.personality.style].kicking
    return KICK if roll(world.single(Dice)) < kicking else world.get(entity, Weapon).name


def set_upon(world: World, rules: AttackRules, rival: Rival, temper: Temper, victim: int, side: Side) -> None:
    is_prey = rival.difficulty.bullies and not is_feared(world, victim)
    chain = max(rival.personality.chain, rules.grudge_chain if is_prey or victim == temper.grudge else 1)
    temper.victim, temper.kick_side, temper.has_closed_in = victim, side, True
    temper.strikes_left = chain if world.tick >= temper.rest_until_tick else 0


def _candidates(
    world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, dt: float
) -> list[int]:
    if temper.victim is not None:
        may_strike = temper.strikes_left or _is_ready(world, entity, temper, temper.victim)
        return [temper.victim] if may_strike else []
    chance = rules.opportunities_per_s * keenness(rival) * dt
    if rival.goal not in RACING or not (chance or temper.mark):
        return []
    near = [other for other in riders_near(world, entity) if _is_ready(world, entity, temper, other)]
    dice, choices = world.single(Dice), temptations(world, entity, near, chance)
    return [other for temptation, other in choices if roll(dice) < temptation]


def _is_ready(world: World, entity: int, temper: Temper, victim: int) -> bool:
    """It cuts its rest short to finish off another rival. A player is given that time to answer."""
    is_rested = world.tick >= temper.rest_until_tick
    return is_rested or (world.find(victim, Player) is None and is_shaken(world, victim, entity))


def _try_strike(
    world: World, entity: int, rival: Rival, temper: Temper, command: Command, victim: int
) -> bool:
    rules, strikes = world.single(RivalRules), world.single(FightRules).strikes
    for move in _moves(world, entity, rival, temper, victim):
        if side := opportunity(world, rules.attack, strikes[move], entity, victim):
            if temper.victim is None:  # it stays alongside, and may follow up
                set_upon(world, rules.attack, rival, temper, victim, side)
            temper.move, temper.kick_side = move, side
            command.swing = move != KICK
            command.kick_left, command.kick_right = (move == KICK and side is each for each in Side)
            _commit(world, strikes[move], rival, temper, victim)
            return True
    return False


def _moves(world: World, entity: int, rival: Rival, temper: Temper, victim: int) -> list[str]:
    """What it would strike with, best first."""
    guard, swing = world.get(victim, Guard), world.get(entity, Weapon).name
    has_seen_guard = guard.up and (world.tick - guard.raised_tick) * TICK_S >= rival.difficulty.reaction_s
    if has_seen_guard and world.single(RivalRules).styles[rival.personality.style].sees_guards:
        temper.move = KICK
        return [KICK]
    if is_shaken(world, victim, entity):
        kick = world.single(FightRules).strikes[KICK]
        return [KICK, swing] if world.get(victim, Stability).value <= kick.stability_cost else [swing, KICK]
    return [KICK] if temper.move == KICK else [swing, KICK]


def _commit(world: World, rule: StrikeRule, rival: Rival, temper: Temper, victim: int) -> None:
    rules, dice = world.single(RivalRules).attack, world.single(Dice)
    if world.find(victim, Player) is None:
        temper.strikes_left, rest_s = max(temper.strikes_left - 1, 0), roll(dice, *rules.rest_s)
    else:  # one blow, and then it is their turn
        temper.strikes_left = 0
        rest_s = roll(dice, *rules.players_turn_s) / (rival.difficulty.appetite or 1.0)
    over_tick = world.tick + rule.windup_ticks + rule.active_ticks + rule.recovery_ticks
    temper.striking_at, temper.give_up_tick = victim, over_tick + rules.give_up_ticks // 2
    temper.rest_until_tick = over_tick + round(rest_s * TICK_HZ)


def opportunity(world: World, rules: AttackRules, rule: StrikeRule, entity: int, victim: int) -> Side | None:
    """The side on which a strike begun now would land, if the road allows one."""
    across_m, along_m = offset_of(world, entity, victim, lead_s(rule))
    is_sure = out_of_reach_m(rule, across_m, along_m / rules.sure_share) <= -rules.reach_margin_m
    if not is_sure or world.get(entity, Collider).ghost or not is_fair_game(world, rules, victim):
        return None
    road = world.get(entity, RoadPosition)
    edge_m = world.single(Track).ribbon.stations[road.station].road[road.lateral_m > 0.0]
    has_room = abs(road.lateral_m) <= edge_m - rules.room_m
    out_of_grace = world.get(victim, Stability).grace_until_tick <= world.tick + rule.windup_ticks
    if has_room and out_of_grace and road_is_easy(world, entity, rule.windup_ticks * TICK_S, is_bold=True):
        return side_of(across_m)
    return None
