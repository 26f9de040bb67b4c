import itertools
from dataclasses import dataclass

from components.body import Body
from game.race.setup import RaceSetup
from game.session.headless.rewind_check import first_difference
from game.session.session import Session
from systems.schedule import Phase
from tests.support.roads import oval

QUICK = {"at_s": (3.2,), "for_s": 0.5}


@dataclass(slots=True)
class Gusts:
    source: object = 0


def with_system(system, component):
    def start(setup):
        world = (session := Session(setup)).world
        world.spawn(component)
        session.schedule.add_system(system, Phase.DRIVE)
        return session

    return start


def test_the_stock_race_passes():
    assert first_difference(RaceSetup(oval(), riders=3), **QUICK) is None


def test_state_kept_outside_components_is_named_by_what_it_changes():
    calls = itertools.count()

    def count(world, dt):
        world.single(Gusts).source = next(calls)

    verdict = first_difference(RaceSetup(oval(), riders=1), **QUICK, start=with_system(count, Gusts()))
    assert verdict.startswith("after rewinding to 3.20 s, Gusts.source of entity")


def test_a_value_that_cannot_be_saved_is_named():
    start = with_system(lambda world, dt: world.query(Body), Gusts(print))
    verdict = first_difference(RaceSetup(oval(), riders=1), **QUICK, start=start)
    assert "Gusts: a builtin_function_or_method cannot be saved" in verdict
