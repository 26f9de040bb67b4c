"""Who a rival is after, and how it waits for them."""

from dataclasses import replace

from components.clock import LONG_AGO
from components.controls import Player
from components.events import KickLanded, SwingLanded
from components.race import Dice, Progress
from components.rival import Goal, Rival, Temper
from components.rival_rules import AttackRules, RivalRules
from systems.ai.appeal import has_prey_near, keenness
from systems.ai.openings import gap_to, is_open_season
from systems.maths import ramp, roll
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
    for entity, rival, temper, progress in world.query(Rival, Temper, Progress):
        if world.tick >= temper.grudge_until_tick:
            temper.grudge = None
        if temper.grudge is not None:  # against another rival, it can wait while there is easier prey
            can_wait = not world.find(temper.grudge, Player) and has_prey_near(world, entity)
            temper.mark = None if can_wait else temper.grudge
        elif world.tick >= temper.mark_until_tick:
            temper.mark = None
        rival.easing = 0.0
        if not (is_open_season(world) and progress.active) or rival.goal in (Goal.OBEY, Goal.PIT):
            temper.mark = None
        elif temper.mark is None:
            _pick_on_a_player(world, rules, entity, rival, temper, dt)
        elif _is_in_touch(world, rules, entity, rival, temper.mark):
            behind_m, (near, far) = -gap_to(world, entity, temper.mark), rules.waiting_pace
            rival.easing = near * ramp(behind_m, (0.0, rules.level_m))
            rival.easing += (far - near) * ramp(behind_m, (rules.range_m, rules.stalk_within_m))
            temper.given_up_s += rival.easing * dt
        elif temper.grudge is None:
            temper.mark = None  # so that someone nearer can have them


def _pick_on_a_player(
    world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, dt: float
) -> None:
    chance = rules.stalks_per_s * keenness(rival) * dt
    if not chance or world.tick < temper.rest_until_tick or roll(world.single(Dice)) >= chance:
        return
    for player, _ in world.query(Player):
        is_taken = sum(each.mark == player for _, each in world.query(Temper)) >= rules.most_approaches
        if player != entity and not is_taken and _is_in_touch(world, rules, entity, rival, player):
            temper.mark, temper.mark_until_tick = player, world.tick + rules.stalk_ticks
            return


def _is_in_touch(world: World, rules: AttackRules, entity: int, rival: Rival, mark: int) -> bool:
    """The keener a hunter is, the further back it waits for a player, and the more time it gives up."""
    has_patience = world.get(entity, Temper).given_up_s < rules.patience_s * keenness(rival)
    is_waited_for = has_patience and world.find(mark, Player) is not None
    waits_m = rules.stalk_within_m * keenness(rival) if is_waited_for else 0.0
    is_near = -max(waits_m, rules.level_m) < gap_to(world, entity, mark) < rules.range_m
    return is_near and world.get(mark, Progress).active
