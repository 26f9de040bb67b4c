"""The Run: its offers, its ledger, its objectives and its perks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from components.bike import Bike, Boost
from components.combat import Stability, Weapon
from components.events import Blocked, Busted, Escaped, Overtook, Parried, Takedown
from components.modes import Objective, Perks
from components.race import Progress, Rider
from components.rival import Rival
from game import api
from game.modes.run import RunStage
from game.run import codes, ledger
from game.run.offers import perks_offered, stages_offered
from game.run.rules import run_rules
from game.saves.profile import Mount, Run, StageResult
from game.saves.store import Store
from tests.support import roads
from tests.support.runner import on_the_grid

RULES = run_rules()
seeds = st.integers(0, codes.SEEDS - 1)
DONE = StageResult("Elk Hollow", "podium", True, 0, 0)


def stage_with(objective, players=1, number=0, **run):
    return next(
        stage
        for seed in range(99)
        if (
            stage := RunStage(
                Run(seed, **{"mounts": (Mount(),) * players, "stages": (DONE,) * number} | run), 0
            )
        ).offer.objective
        == objective
    )


def ridden(run, is_met=True, damage=0.0, busts=0):
    mounts = [Mount(min(each.damage + damage, 1.0)) for each in run.mounts]
    return ledger.after_stage(run, RunStage(run, 0).offer, ledger.Outcome("A", is_met, mounts, 1, busts, 0))


@given(seeds)
def test_a_code_gives_its_seed_however_it_is_written(seed):
    code = codes.code_of(seed)
    assert codes.seed_of(code) == codes.seed_of(code.lower().replace("-", " ").replace("0", "o")) == seed
    assert codes.seed_of(code[:-1]) is codes.seed_of(code[:-1] + "U") is None


@given(seeds)
def test_every_run_offers_each_objective_and_each_perk(seed):
    steps = [stages_offered(seed, number) for number in range(len(RULES.steps))]
    assert {each.objective for step in steps for each in step} == set(RULES.objectives)
    assert all((a.objective, a.boss) != (b.objective, b.boss) and a.pay < b.pay for a, b in steps)
    shops = [perks_offered(Run(seed, (Mount(),), stages=(DONE,) * done)) for done in range(10)]
    assert {perk for shop in shops for perk in shop} == set(RULES.perks) and len(RULES.perks) >= 15


@given(
    seeds, st.lists(st.tuples(st.booleans(), st.floats(0, 0.5), st.integers(0, 2)), min_size=10, max_size=10)
)
def test_a_run_always_ends_and_is_never_in_debt(seed, stages):
    run = ledger.new_run(seed, 2)
    for stage in stages:
        if not run.ending:
            run = ridden(ledger.repaired(run, 0) or ledger.armed(run, 1, "bat") or run, *stage)
            assert run.cash >= 0 and (run.ending or max(each.damage for each in run.mounts) < 1.0)
    assert run.ending and (run.ending != "win" or (len(run.stages) == 10 and run.stages[-1].is_met))


def test_the_three_endings_and_the_best_score(store):
    run = ledger.new_run(5, 1)
    assert ridden(run, False, 0.9).ending == "wreck"
    assert ridden(replace(run, busts=2), busts=1).ending == "arrest"
    won = ridden(replace(run, stages=(DONE,) * 9))
    for each in won, ridden(run, damage=1.0):
        store.change(ledger.with_run(1, each))
    assert (won.ending, store.profile.run_scores) == ("win", {codes.code_of(5): ledger.score_of(won)})


def test_there_is_time_for_one_repair_between_stages():
    mended = ledger.repaired(Run(5, (Mount(0.6),), cash=1000), 0)
    assert mended.mounts[0].damage == pytest.approx(0.6 - RULES.repair_share)
    assert ledger.repaired(mended, 0) is None and ledger.repaired(ridden(mended), 0)
    assert ledger.repaired(Run(5, (Mount(),), cash=1000), 0) is None


def test_a_stage_is_saved_as_it_ends_and_the_next_starts_with_what_it_left(store):
    stage = stage_with("clock", mounts=(Mount(0.2, "chain"),))
    ride = on_the_grid(stage, roads.straight(), store=store, mods=())
    assert (ride[Bike].damage, ride[Weapon].name) == (0.2, "chain")
    ride.put(2490, kmh=100).until(lambda: not ride[Progress].racing, 2)
    store.writer.wait()
    run = ledger.saved_run(Store(store.writer, print).profile, 1)
    assert (run.mounts, run.stages[0].is_met) == ((Mount(0.2, "chain"),), True)
    assert run.cash == stage.offer.pay + RULES.start_cash


@pytest.mark.parametrize("objective", ["podium", "takedowns", "clock", "police", "boss"])
@pytest.mark.parametrize("is_met", [True, False])
def test_each_objective_is_met_or_missed(store, objective, is_met):
    ride = on_the_grid(stage_with(objective, number=4 * (objective == "boss")), roads.straight(), store=store)
    for rival in ride.rivals * (not is_met):
        api.finish(ride.world, rival)
    if is_met and objective == "takedowns":
        api.crash(ride.world, ride.rivals[0], by=ride.bike)
    if is_met and objective == "police":
        ride.schedule.add_system(lambda world, dt: world.send(Escaped(ride.bike)), api.Phase.AI)
    ride.race.head_start_s = 0.0 if is_met else 200.0
    ride.run(0.1)
    api.finish(ride.world, ride.bike) if not is_met else ride.put(2495, kmh=150)
    assert ride.run(0.5).session.awards.run.stages[-1].is_met == is_met


def test_the_last_boss_is_a_better_rider_and_is_out_for_you():
    stage = stage_with("boss", number=9)
    ride = on_the_grid(stage, roads.straight())
    boss = ride.world.single(Objective).boss
    assert ride[Rider, boss].name == stage.offer.boss
    assert all(ride[Rival, boss].pace > ride[Rival, each].pace for each in ride.rivals if each != boss)


def test_a_fall_can_wreck_a_bike_and_a_partner_carries_the_run_on(store):
    ride = on_the_grid(
        stage_with("clock", mounts=(Mount(0.99), Mount())), roads.straight(), store=store, mods=()
    )
    api.crash(ride.world, ride.bike)
    assert not ride.run(0.1)[Progress].racing and ride.session.awards.run is None
    run = ride.put(2495, kmh=150, bike=ride.bikes[1]).run(0.5).session.awards.run
    assert (run.ending, run.mounts[0].damage) == ("", RULES.patched_damage)


class Perked:
    """A player with a perk or without, beside another who has none."""

    def __init__(self, perks):
        self.ride = ride = on_the_grid(stage_with("clock", 2, perks=perks), roads.straight(), mods=())
        self.me, self.you = ride.bikes
        ride.world.add(self.you, Perks({}))
        ride.put(100, kmh=80).put(100, 1.2, kmh=80, bike=self.you).run(0.05)

    def kick(self, **theirs):
        for name, value in theirs.items():
            setattr(self.ride[Weapon if name == "name" else Stability, self.you], name, value)
        return self.ride.command(kick_right=True).run(0.4)

    def be_kicked(self):
        return self.ride.command(self.you, kick_left=True).run(0.4)

    def send(self, event):
        self.ride.schedule.add_system(lambda world, dt: world.tick == 10 and world.send(event), api.Phase.AI)
        return self.ride.run(0.1)


def braked(scene):
    return scene.ride.put(300, kmh=180).command(brake=1.0).run(0.5)[Boost].free_s


def towed(scene):
    ride = scene.ride.put(300, kmh=150).put(308, kmh=150, bike=scene.you)
    ride[Bike].damage = 0.5
    return -ride.command(throttle=0.6).command(scene.you, throttle=0.6).run(2)[Bike].damage


def blocked(scene):
    ride = scene.ride.command(guard=True).run(0.3).command(scene.you, swing=True).run(0.6)
    return len(ride.events(Parried)) - len(ride.events(Blocked))


def rammed(scene):
    ride = scene.ride.put(300, kmh=90).put(303, kmh=80, bike=scene.you).command(throttle=1.0, boost=True)
    return -ride.run(0.6)[Stability, scene.you].value


def shocked(scene):
    third = api.spawn_rider(scene.ride.world, "Third", 106, -3.0, 22.0)
    scene.ride.run(0.1)
    return -scene.kick(value=0.2)[Stability, third].value


def scavenged(scene):
    scene.ride[Bike].damage = 0.5
    return -scene.send(Takedown(scene.me, scene.you, "kick"))[Bike].damage


def clung(scene):
    scene.ride[Stability].value = 0.2
    return scene.be_kicked()[Bike].ridden


GAINS = {
    "pickpocket": lambda scene: scene.kick(name="bat")[Weapon].name == "bat",
    "spiked_boots": lambda scene: scene.kick()[Stability, scene.you].bruise,
    "finisher": lambda scene: len(scene.kick(value=0.6).events(Takedown)),
    "studs": lambda scene: -scene.be_kicked()[Stability, scene.you].value,
    "riposte": blocked,
    "cat_feet": clung,
    "ram": rammed,
    "shockwave": shocked,
    "adrenaline": lambda scene: min((boost := scene.be_kicked()[Boost]).charge, boost.free_s),
    "flying_start": lambda scene: scene.ride[Boost].free_s,
    "slingshot": lambda scene: scene.send(Overtook(scene.me, scene.you))[Boost].free_s,
    "dynamo": braked,
    "scavenger": scavenged,
    "tow_rope": towed,
    "prizefighter": lambda scene: scene.kick()[Perks].cash,
    "false_plates": lambda scene: -scene.send(Busted(scene.me, scene.you)).world.single(Objective).busts,
}


@pytest.mark.parametrize("perk", RULES.perks)
def test_a_perk_gains_its_owner_something(perk):
    assert GAINS[perk](Perked((perk,))) > GAINS[perk](Perked(()))


def test_a_riposte_parries_a_kick_but_only_with_the_guard_up():
    guarding, unguarded = Perked(("riposte",)), Perked(("riposte",))
    guarding.ride.command(guard=True).run(0.3)
    assert guarding.be_kicked().events(Parried) and guarding.ride[Stability].value == 1.0
    assert unguarded.be_kicked()[Stability].value < 1.0


def test_a_second_kick_with_spiked_boots_unseats_however_long_after_the_first():
    scene = Perked(("spiked_boots",))
    ride = scene.kick().command(throttle=0.3).command(scene.you, throttle=0.3).run(8)
    ride.put(600, kmh=80).put(600, 1.2, kmh=80, bike=scene.you).run(0.1)
    assert not ride.events(Takedown) and scene.kick().events(Takedown)
