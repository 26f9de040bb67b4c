"""Surface impacts worth showing and hearing."""

from pyglm.glm import dvec3

from components.combat import Sparks
from components.events import SceneryContact, SurfaceImpact
from components.rules import Rules, SparkRules
from systems.maths import ramp
from systems.world import World


def report_impacts(world: World, dt: float) -> None:
    rules = world.single(Rules).sparks
    contacts = [(each, world.find(each.body, Sparks)) for each in world.events(SceneryContact)]
    for contact, sparks in contacts:
        if sparks is not None:
            severity = spark_severity(rules, contact, is_new=sparks.touched_tick < world.tick - 1)
            if severity > sparks.severity:
                sparks.severity, sparks.point, sparks.normal = severity, contact.point, contact.normal
    for _, sparks in contacts:
        if sparks is not None:
            sparks.touched_tick = world.tick

    for entity, sparks in world.query(Sparks):
        if sparks.severity and world.tick - sparks.reported_tick >= rules.interval_ticks:
            world.send(SurfaceImpact(entity, dvec3(sparks.point), dvec3(sparks.normal), sparks.severity))
            sparks.severity, sparks.reported_tick = 0.0, world.tick


def spark_severity(rules: SparkRules, contact: SceneryContact, is_new: bool) -> float:
    """0 for a contact that is neither a hit nor a scrape."""
    strengths = []
    if is_new and contact.closing_mps >= rules.hit_mps[0]:
        strengths.append(ramp(contact.closing_mps, rules.hit_mps))
    if abs(contact.normal.y) < rules.side_facing_below and contact.sliding_mps >= rules.scrape_mps[0]:
        strengths.append(ramp(contact.sliding_mps, rules.scrape_mps))
    return rules.min_severity + (1.0 - rules.min_severity) * max(strengths) if strengths else 0.0
