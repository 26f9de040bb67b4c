"""A stand-in plays the Run: it chooses by chance, mends its bike and its record, and then buys perks."""

from functools import lru_cache

from components.combat import FIST, KICK
from components.events import KickLanded, SwingLanded
from components.modes import Perks
from components.race import Progress, Tally
from components.rival import Route
from components.weather import RAIN
from game.base.chance import Chance
from game.modes.run import RunStage, outcome_of
from game.race.setup import RaceSetup
from game.run import ledger
from game.run.offers import perks_offered
from game.tracks.catalogue import load_track
from systems.rules.objectives import brisk_time_s
from tests.support.ride import ride_of

MENDS_ABOVE, RISK_SHARE, PATIENCE_S = 0.1, 0.3, 420.0
BRISK = 210 / 3.6, 0.75  # the top speed, and the share of the bends' speeds, that lost time is measured from
built = lru_cache(maxsize=10)(load_track)


def on_the_grid(mode, track=None, **options):
    setup = mode.set_up(RaceSetup(track or built(mode.track[0]), players=len(mode.run.mounts)), None)
    return ride_of(setup, mode, **options)


def ride_stage(run, choice, kind):
    """The run after it, and what there is to tell of it."""
    mode = RunStage(run, choice)
    ride = on_the_grid(mode, keys=True, brake_assist=True, countdown=True)
    rider, ride.schedule.timed, taken = kind(ride), False, []
    while ride[Progress].racing and ride.race.clock_s < PATIENCE_S:
        rider.act()
        ride.session.tick()
        hits = *ride.world.events(KickLanded), *ride.world.events(SwingLanded)
        taken += [getattr(each, "weapon", KICK) for each in hits if each.victim == ride.bike]
    assert not ride.session.mods.failures, ride.session.mods.failures
    outcome = outcome_of(ride.world)
    after, brisk_s = (
        ledger.after_stage(run, mode.offer, outcome),
        brisk_time_s(ride.track, ride[Route], *BRISK),
    )
    return after, {
        "number": len(run.stages),
        "objective": mode.offer.objective,
        "is_wet": ride.setup.weather == RAIN,
        "old_damage": run.mounts[0].damage,
        "perks": run.perks,
        "uses": dict(ride[Perks].uses),
        "met": outcome.is_met,
        "seconds": ride.race.clock_s,
        "lost_s": ride[Progress].finish_time_s and ride[Progress].finish_time_s - brisk_s,
        "falls": ride[Tally].crashes,
        "hits_taken": len(taken),
        "weapon_hits": sum(each not in (KICK, FIST) for each in taken),
        "takedowns": outcome.takedowns,
        "busts": outcome.busts,
        "damage": outcome.mounts[0].damage - run.mounts[0].damage,
        "bonus_cash": outcome.bonus_cash,
    }


def shop(run, chance):
    if run.mounts[0].damage > MENDS_ABOVE:
        run = ledger.repaired(run, 0) or run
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
