"""A stand-in plays the Run: it chooses by chance, mends its bike and its record, and then buys perks."""

from collections import Counter
from functools import lru_cache

from components.modes import Perks
from components.race import Progress, Tally
from game.base.chance import Chance
from game.modes.run import RunStage, outcome_of
from game.race.setup import RaceSetup
from game.run import ledger
from game.run.offers import perks_offered
from game.tracks.catalogue import load_track
from tests.support.ride import ride_of

MENDS_ABOVE, RISK_SHARE, PATIENCE_S = 0.15, 0.3, 420.0
built = lru_cache(maxsize=10)(load_track)


def on_the_grid(mode, track=None, **options):
    setup = mode.set_up(RaceSetup(track or built(mode.track[0]), players=len(mode.run.mounts)), None)
    return ride_of(setup, mode, **options)


def ride_stage(run, choice, kind):
    """The run after it, and what there is to tell of it."""
    mode = RunStage(run, choice)
    ride = on_the_grid(mode, keys=True, brake_assist=True, countdown=True)
    rider, ride.schedule.timed = kind(ride), False
    while ride[Progress].racing and ride.race.clock_s < PATIENCE_S:
        rider.act()
        ride.session.tick()
    assert not ride.session.mods.failures, ride.session.mods.failures
    outcome = outcome_of(ride.world)
    told = {
        "offer": mode.offer,
        "outcome": outcome,
        "seconds": ride.race.clock_s,
        "falls": ride[Tally].crashes,
    }
    told |= {
        "perks": run.perks,
        "uses": Counter(ride[Perks].uses),
        "damage": outcome.mounts[0].damage - run.mounts[0].damage,
    }
    return ledger.after_stage(run, mode.offer, outcome), told


def shop(run, chance):
    while run.mounts[0].damage > MENDS_ABOVE and (mended := ledger.repaired(run, 0)):
        run = mended
    if run.busts >= 2:
        run = ledger.pardoned(run) or run
    for perk in chance.shuffled(perks_offered(run)):
        run = ledger.with_perk(run, perk) or run
    return run


def play(seed, kind):
    run, stages = ledger.new_run(seed, 1), []
    while not run.ending:
        chance = Chance("stand-in", seed, len(stages))
        is_risky = chance.share() < RISK_SHARE and not run.busts
        run, told = ride_stage(shop(run, chance), int(is_risky), kind)
        stages.append(told)
    return run, stages
