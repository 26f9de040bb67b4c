"""Who a rival is after, and how it waits for them."""

from dataclasses import replace

from components.clock import LONG_AGO
from components.controls import Player
from components.events import KickLanded, SwingLanded
from components.race import Dice
from components.rival import Rival, Temper
from components.rival_rules import AttackRules, RivalRules
from components.track import Neighbours
from systems.ai.appeal import has_prey_near
from systems.ai.openings import gap_to, is_fair_game, is_open_season
from systems.maths import clamp, roll
from systems.world import World


def hold_grudge(rival: Rival, temper: Temper, against: int) -> None:
    """One from an earlier race. It lasts until it is avenged, and moves even the cleanest rider to kick."""
    temper.grudge, temper.grudge_until_tick = against, -LONG_AGO
    rival.personality = replace(rival.personality, aggression=max(rival.personality.aggression, 1.0))


def bear_grudges(world: World, dt: float) -> None:
    hits: list[KickLanded | SwingLanded] = [*world.events(KickLanded), *world.events(SwingLanded)]
    for landed in hits:
        striker, victim = world.find(landed.bike, Temper), world.find(landed.victim, Temper)
        if striker is not None and striker.grudge == landed.victim:
            striker.grudge, striker.avenged = None, landed.victim
        is_revenge = striker is not None and striker.avenged == landed.victim  # which ends the feud
        if victim is not None and not is_revenge and not world.find(landed.victim, Player):
            victim.grudge, victim.avenged, victim.rest_until_tick = landed.bike, None, world.tick
            victim.grudge_until_tick = world.tick + world.single(RivalRules).attack.grudge_ticks


def stalk(world: World, dt: float) -> None:
    """Wait for a mark that is behind. For one that is ahead it rides at its own pace, and no faster."""
    rules = world.single(RivalRules).attack
    for entity, rival, temper in world.query(Rival, Temper):
        if world.tick >= temper.grudge_until_tick:
            temper.grudge = None
        if temper.grudge is not None:  # against another rival, it can wait while there is easier prey
            can_wait = not world.find(temper.grudge, Player) and has_prey_near(world, entity)
            temper.mark = None if can_wait else temper.grudge
        elif world.tick >= temper.mark_until_tick:
            temper.mark = None
        rival.easing = 0.0
        if world.tick < temper.rest_until_tick or not is_open_season(world):
            temper.mark = None
        elif temper.mark is None:
            _pick_on_a_player(world, rules, entity, rival, temper, dt)
        elif _is_in_touch(world, rules, entity, temper.mark):
            behind = -gap_to(world, entity, temper.mark) / rules.level_m
            rival.easing = rules.waiting_pace * clamp(behind, 0.0, 1.0)
        elif temper.grudge is None:
            temper.mark = None  # so that someone nearer can have them


def _pick_on_a_player(
    world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, dt: float
) -> None:
    chance = rules.stalks_per_s * rival.personality.aggression * rival.difficulty.appetite * dt
    if not chance or roll(world.single(Dice)) >= chance:
        return
    near = world.get(entity, Neighbours)
    for other in [other for other in near.behind + near.ahead if world.find(other, Player)]:
        stalkers = sum(each.mark == other for _, each in world.query(Temper))
        if stalkers < rules.most_approaches and _is_in_touch(world, rules, entity, other):
            temper.mark, temper.mark_until_tick = other, world.tick + rules.stalk_ticks
            return


def _is_in_touch(world: World, rules: AttackRules, entity: int, mark: int) -> bool:
    within_m = rules.stalk_within_m if world.find(mark, Player) else rules.level_m
    return abs(gap_to(world, entity, mark)) < within_m and is_fair_game(world, rules, mark)
