"""Chance rarely brings two bikes within reach, so rivals go looking for a fight."""

from components.bike import Footing
from components.body import Body, Collider
from components.combat import Kick, KickPhase, Side
from components.controls import Player
from components.events import KickLanded
from components.race import Dice, Race
from components.rival import Rival, Route, Temper
from components.rival_rules import AttackRules, RivalRules
from components.track import Neighbours, RoadPosition, Track
from systems.maths import clamp, roll
from systems.road.ribbon import gap_along, station_ahead
from systems.world import World

STILL_EASY = 0.4  # an approach under way needs only this share of the easy road that starting one does
SLOWEST_FIGHT_MPS = 12.0
SAME_LANE_M = 1.0


def is_open_season(world: World) -> bool:
    race = world.single(Race)
    return race.combat and world.tick >= race.green_tick + world.single(RivalRules).attack.truce_ticks


def bear_grudges(world: World, dt: float) -> None:
    for landed in world.events(KickLanded):
        kicker, victim = world.find(landed.bike, Temper), world.find(landed.victim, Temper)
        is_revenge = kicker is not None and kicker.grudge == landed.victim  # which ends the feud
        if victim is not None and not is_revenge and not world.find(landed.victim, Player):
            victim.grudge, victim.rest_until_tick = landed.bike, world.tick
            victim.grudge_until_tick = world.tick + world.single(RivalRules).attack.grudge_ticks


def start_approaches(world: World, dt: float) -> None:
    rules, field = world.single(RivalRules).attack, world.query(Rival, Temper, Neighbours)
    vacancies = rules.most_approaches - sum([temper.victim is not None for _, _, temper, _ in field])
    if vacancies <= 0 or not is_open_season(world):
        return
    for entity, rival, temper, near in field:
        if temper.grudge is not None and temper.victim is None and world.tick >= temper.grudge_until_tick:
            temper.grudge = None
        if rival.on_errand or temper.reserved or world.tick < temper.rest_until_tick or not vacancies:
            continue
        chance = rules.approaches_per_s * rival.personality.aggression * rival.difficulty.appetite * dt
        luck = roll(world.single(Dice))
        if temper.grudge is None and luck >= chance * rules.player_interest:
            continue
        for victim in sorted(
            near.ahead + near.behind,
            key=lambda other: (other != temper.grudge, not world.find(other, Player)),
        ):
            tempted = victim == temper.grudge or luck < chance * (
                rules.player_interest if world.find(victim, Player) else 1.0
            )
            if tempted and _begin(world, rules, entity, rival, temper, victim):
                vacancies -= 1
                break


def _begin(world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, victim: int) -> bool:
    speed, their_speed = world.get(entity, Footing).forward_mps, world.get(victim, Footing).forward_mps
    is_taken = any(other.victim == victim for _, other in world.query(Temper))
    if (
        is_taken
        or abs(speed - their_speed) > rules.like_speed_mps
        or not road_is_easy(world, entity, rules.easy_for_s)
    ):
        return False
    nearer = (
        Side.RIGHT
        if world.get(victim, RoadPosition).lateral_m > world.get(entity, RoadPosition).lateral_m
        else Side.LEFT
    )
    for side in nearer, Side(-nearer):
        if _can_draw_level(world, rules, entity, victim, side):
            chain = max(rival.personality.chain, rules.grudge_chain if victim == temper.grudge else 1)
            temper.victim, temper.kick_side, temper.kicks_left = victim, side, chain
            temper.give_up_tick = world.tick + rules.give_up_ticks
            _close_in(world, rules, entity, rival, temper, victim)
            return True
    return False


def road_is_easy(world: World, entity: int, seconds: float) -> bool:
    """No need to brake, and only gentle bends, for this long."""
    ribbon, rules = world.single(Track).ribbon, world.single(RivalRules)
    route, speed = world.get(entity, Route), world.get(entity, Footing).forward_mps
    if speed < SLOWEST_FIGHT_MPS:
        return False
    for share in 0.0, 0.5, 1.0:
        station = station_ahead(ribbon, world.get(entity, RoadPosition).station, speed * seconds * share)
        turning = speed * speed * abs(ribbon.stations[station].curvature)
        if (
            turning > rules.attack.gentle_grip * route.grip_mps2
            or route.line_mps[station] * world.get(entity, Rival).pace < speed
        ):
            return False
    return True


def _can_draw_level(world: World, rules: AttackRules, entity: int, victim: int, kick_side: Side) -> bool:
    ribbon, length_m = world.single(Track).ribbon, world.single(RivalRules).traffic.length_m
    here, there = world.get(entity, RoadPosition), world.get(victim, RoadPosition)
    gap_m, spot_m = (
        gap_along(ribbon, here.distance_m, there.distance_m),
        there.lateral_m - kick_side * rules.beside_m,
    )
    left_m, right_m = ribbon.stations[there.station].road
    reach = rules.grudge_reach if victim == world.get(entity, Temper).grudge else 1.0
    theirs = world.find(victim, Temper)
    must_cross = (there.lateral_m - here.lateral_m) * kick_side < 0.0
    if (
        world.get(entity, Collider).ghost
        or world.get(victim, Collider).ghost
        or (theirs is not None and theirs.victim == entity)
        or not -rules.behind_m * reach <= gap_m <= rules.ahead_m * reach
        or not rules.edge_m - left_m <= spot_m <= right_m - rules.edge_m
        or (must_cross and abs(gap_m) < 1.5 * length_m)
    ):
        return False
    near = world.get(entity, Neighbours)
    for third in near.ahead + near.behind:
        at = world.get(third, RoadPosition)
        along_m = gap_along(ribbon, here.distance_m, at.distance_m)
        on_the_way = min(gap_m, 0.0) - length_m < along_m < max(gap_m, 0.0) + length_m
        # Alongside, anywhere between here and the spot is in the way; further off, only the spot's lane is.
        from_m = here.lateral_m if abs(along_m) < 2 * length_m else spot_m
        in_path = min(from_m, spot_m) - SAME_LANE_M < at.lateral_m < max(from_m, spot_m) + SAME_LANE_M
        if third != victim and on_the_way and in_path:
            return False
    return True


def pursue(world: World, dt: float) -> None:
    rules = world.single(RivalRules).attack
    for entity, rival, temper, kick in world.query(Rival, Temper, Kick):
        victim = temper.victim
        if victim is None:
            continue
        mid_kick = temper.reserved or kick.phase is not KickPhase.READY
        if not rival.on_errand or world.get(entity, Collider).ghost:
            _stand_down(world, rules, rival, temper, kick)
        elif mid_kick or (
            temper.kicks_left
            and world.tick < temper.give_up_tick
            and road_is_easy(world, entity, rules.easy_for_s * STILL_EASY)
            and _can_draw_level(world, rules, entity, victim, temper.kick_side)
        ):
            _close_in(world, rules, entity, rival, temper, victim)
        else:
            _stand_down(world, rules, rival, temper, kick)


def _close_in(
    world: World, rules: AttackRules, entity: int, rival: Rival, temper: Temper, victim: int
) -> None:
    ribbon, aim_s = world.single(Track).ribbon, world.single(RivalRules).riding.aim_s
    here, there = world.get(entity, RoadPosition), world.get(victim, RoadPosition)
    rival.on_errand = rival.in_lane = True
    if world.get(victim, Collider).ghost:  # down, in the middle of our kick
        rival.lane_m, rival.errand_mps = here.lateral_m, world.get(entity, Footing).forward_mps
        return
    station, velocity = ribbon.stations[there.station], world.get(victim, Body).velocity
    drift_mps = velocity.z * station.ahead_x - velocity.x * station.ahead_z
    left_m, right_m = station.road
    spot_m = there.lateral_m + clamp(drift_mps, -2.0, 2.0) * aim_s - temper.kick_side * rules.beside_m
    rival.lane_m = clamp(spot_m, rules.edge_m - left_m, right_m - rules.edge_m)
    closing = gap_along(ribbon, here.distance_m, there.distance_m) * rules.closing_per_s
    rival.errand_mps = world.get(victim, Footing).forward_mps + clamp(
        closing, -rules.max_closing_mps, rules.max_closing_mps
    )


def _stand_down(world: World, rules: AttackRules, rival: Rival, temper: Temper, kick: Kick) -> None:
    if (
        temper.victim == temper.grudge
        and temper.victim in kick.landed_on
        and temper.rest_until_tick > world.tick
    ):
        temper.grudge = None
    temper.victim, rival.on_errand = None, False
    temper.rest_until_tick = max(temper.rest_until_tick, world.tick + rules.retry_ticks)
