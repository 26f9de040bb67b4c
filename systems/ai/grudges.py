"""Who a rival is after, and how it waits for them."""

from dataclasses import replace

from components.body import Collider
from components.clock import LONG_AGO
from components.controls import Player
from components.events import KickLanded, SwingLanded
from components.race import Dice
from components.rival import Rival, Temper
from components.rival_rules import AttackRules, RivalRules
from components.track import Neighbours, RoadPosition, Track
from systems.ai.openings import is_open_season
from systems.maths import clamp, roll
from systems.road.ribbon import gap_along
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
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules).attack
    for entity, rival, temper, road in world.query(Rival, Temper, RoadPosition):
        if world.tick >= temper.grudge_until_tick:
            temper.grudge = None
        if temper.grudge is not None:
            temper.mark = temper.grudge
        elif world.tick >= temper.mark_until_tick:
            temper.mark = None
        rival.easing = 0.0
        if world.tick < temper.rest_until_tick or not is_open_season(world):
            temper.mark = None
        elif temper.mark is None:
            _pick_on_a_player(world, rules, entity, rival, temper, dt)
        elif not world.get(temper.mark, Collider).ghost:
            gap_m = gap_along(ribbon, road.distance_m, world.get(temper.mark, RoadPosition).distance_m)
            is_player = world.find(temper.mark, Player) is not None
            if abs(gap_m) < (rules.stalk_within_m if is_player else rules.grudge_within_m):
                rival.easing = rules.waiting_pace * clamp(-gap_m / rules.level_m, 0.0, 1.0)
            elif temper.grudge is None:
                temper.mark = None  # out of touch, so leave the player to someone nearer


def _pick_on_a_player(
    world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, dt: float
) -> None:
    near = world.get(entity, Neighbours)
    chance = rules.stalks_per_s * rival.personality.aggression * rival.difficulty.appetite * dt
    for player, _ in world.query(Player):
        is_near = player in near.ahead or player in near.behind
        if is_near and roll(world.single(Dice)) < chance:
            stalkers = sum(other.mark == player for _, other in world.query(Temper))
            if stalkers < rules.most_approaches:
                temper.mark, temper.mark_until_tick = player, world.tick + rules.stalk_ticks
