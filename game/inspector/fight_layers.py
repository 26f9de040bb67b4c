"""The layers that show the fight: what each rider can reach, and their guards."""

from pyglm.glm import cross, dvec3

from components.bike import Bike
from components.combat import KICK, Guard, Side, Strike, StrikePhase, Weapon
from components.fight_rules import FightRules
from game.inspector.entities import bodies_near
from game.inspector.gizmos import Gizmos
from systems.render.overlay.canvas import AMBER, CYAN, GREEN, RED, WHITE, faded
from systems.rules.reach import targets
from systems.world import World

NEAR_M = 22.0
SHIELD_M, SHIELD_UP_M = 0.5, 0.55


def kick_reach(world: World, gizmos: Gizmos, rider: int) -> None:
    for entity, _, *pose in bodies_near(world, gizmos, NEAR_M):
        _draw_reach(world, gizmos, entity, KICK, pose)


def weapon_reach(world: World, gizmos: Gizmos, rider: int) -> None:
    for entity, _, *pose in bodies_near(world, gizmos, NEAR_M):
        if weapon := world.find(entity, Weapon):
            _draw_reach(world, gizmos, entity, weapon.name, pose)


def _draw_reach(world: World, gizmos: Gizmos, entity: int, move: str, pose: list[dvec3]) -> None:
    """Where another bike's centre must be. Its height is drawn only in a strike, to keep the view clear."""
    strike, bike = world.find(entity, Strike), world.find(entity, Bike)
    if not (strike and bike and bike.ridden):
        return
    rules, (place, forward, up) = world.single(FightRules), pose
    rule = rules.strikes[move]
    for side in Side:
        is_coming = strike.is_coming and strike.move == move and strike.side is side
        ink = AMBER if targets(world, rule, entity, side) else faded(WHITE, 0.5)
        ink = RED if is_coming and strike.phase is StrikePhase.ACTIVE else ink
        inner, outer = (place + cross(forward, up) * (side * each) for each in rule.across_m)
        along, rise = forward * rule.along_m, up * rules.vertical_m
        corners = [inner - along, inner + along, outer + along, outer - along]
        gizmos.face(corners, ink, 0.16 if move == KICK else 0.08)
        if is_coming:
            for level in rise, -rise:
                gizmos.face([corner + level for corner in corners], ink, 0.0)
            for corner in corners:
                gizmos.line(corner - rise, corner + rise, ink, 1.0)


def guards(world: World, gizmos: Gizmos, rider: int) -> None:
    for entity, _, place, forward, up in bodies_near(world, gizmos, NEAR_M):
        if (guard := world.find(entity, Guard)) and guard.up:
            ink = GREEN if world.tick <= guard.parry_until_tick else CYAN
            right, chest = cross(forward, up), place + up * SHIELD_UP_M
            gizmos.circle(chest, right * SHIELD_M, up * SHIELD_M, ink)
            for side in Side:
                gizmos.circle(chest + right * (side * SHIELD_M), forward * SHIELD_M, up * SHIELD_M, ink)
