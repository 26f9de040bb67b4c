"""A thousand seeded races, and an hour in the window going through the modes: `make soak`."""

import argparse
import gc
import itertools
import math
import os
import random
import sys
import tempfile
from functools import cache
from multiprocessing import Pool
from pathlib import Path

from components.body import Body
from components.race import Outcome, Progress, Race, Rider
from components.weather import WEATHERS
from game.base import tuning
from game.net.messages import Programme
from game.race.setup import RaceSetup
from game.saves.settings import choices
from game.screens.online.race import OnlineRace
from game.screens.online.visit import Visit
from game.screens.race.results import Results
from game.screens.race.riding import RaceScreen
from game.screens.title import Title
from game.session.session import Session
from game.tracks.catalogue import load_track
from systems.ai.cool_down import relieve
from tests.support.desktop import launched
from tests.support.hands import Keys
from tests.support.online_window import online

FIELDS = (1, 2, 3, 4, 8, 20)
FIELD_ODDS = (5, 5, 4, 4, 3, 0.5)  # a race costs as much as its field is large
GENERATED = "generated"
MODS = ((), ("police",), ("traffic",), ("traffic", "police"))
MOD_ODDS = (6, 2, 1, 1)
VISITS = (
    ("TIME TRIAL", "START"),
    ("STAGES", "START"),
    ("CUP", "START THE CUP"),
    ("CAREER", "FIRST LIGHT"),
    ("THE RUN", "SAFER ROAD"),
    ("LEARN TO RIDE",),
    ("SPLIT SCREEN",),
)
VISIT_S = 30
built = cache(load_track)


def race(job):
    """Returns what went wrong, if anything did."""
    seed, (difficulty, handling, name) = job
    dice = random.Random(seed)
    riders, bikes = dice.choices(FIELDS, FIELD_ODDS)[0], tuple(dice.choices(tuning.names("bikes"), k=2))
    extras = {"weather": dice.choice(list(WEATHERS)), "mods": dice.choices(MODS, MOD_ODDS)[0]}
    track = load_track(name := f"road:{seed}") if name == GENERATED else built(name)
    session = Session(RaceSetup(track, 1, riders, difficulty, handling, seed, rival_bikes=bikes, **extras))
    world = session.world
    title = f"seed {seed}: {name}, {difficulty}, {handling}, {riders} on {' and '.join(bikes)}, {extras}"
    try:
        for _ in session.ticks_to_outcome():
            if world.tick % 12 == 0 and not all(
                math.isfinite(sum(body.position + body.velocity)) for _, body in world.query(Body)
            ):
                return riders, f"{title}: NaN at tick {world.tick}"
    except Exception as error:
        return riders, f"{title}: {error!r}"
    if session.mods.failures:
        return riders, f"{title}: {session.mods.failures}"
    out = [rider.name for _, rider, progress in world.query(Rider, Progress) if progress.racing]
    outcome = world.single(Race).outcome
    return riders, None if outcome is Outcome.FINISHED else f"{title}: {outcome}, with {out} still out"


def many_races(count, jobs):
    tracks = [*tuning.names("tracks"), GENERATED, GENERATED]
    kinds = itertools.product(choices()["difficulty"], choices()["handling"], tracks)
    fields, faults = [], []
    with Pool(jobs) as pool:
        for riders, fault in pool.imap_unordered(
            race, zip(range(count), itertools.cycle(kinds), strict=False)
        ):
            fields.append(riders)
            if fault:
                faults.append(fault)
                print(fault, flush=True)
    print(f"{count} races, {len(faults)} faults; fields:", {size: fields.count(size) for size in FIELDS})
    return not faults


def resident_mb():
    gc.unfreeze()
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def watch(game, until):
    """At the usual pace of ticks, with a picture every four seconds."""
    while not until():
        game.play(4).play(1 / 30, drawing=True)


def one_round(game):
    """A race on each circuit, with its replay and podium, by way of the garage and the options."""
    player = Keys(game)
    for track in "blackpine", "desert", "city":
        player.choose("RACE", "QUICK RACE").pick_track(track).choose("START")
        relieve(game.reach(RaceScreen).world, game.race.bike)
        watch(game, lambda: game.is_on(Results))
        game.play(0.5)
        player.choose("WATCH REPLAY").game.play(3).play(0.1, drawing=True)
        player.press("back").choose("CONTINUE").game.until(lambda: not game.is_on(Results))
        game.play(0.1, drawing=True)
        player.press("accept", "back").choose("CAREER", "GARAGE").game.play(0.1, drawing=True)
        player.press("back", "back", "back").choose("OPTIONS").game.play(5).play(0.1, drawing=True)
        player.press("back")


def visit(game, *choices):
    """A spell of riding in one mode, which is then left from the pause menu."""
    player = Keys(game).choose("RACE", *choices)
    if choices[0] == "SPLIT SCREEN":
        game.tap("SPACE", "RSHIFT")
        player.choose("QUICK RACE", "START")
    for bike in game.reach(RaceScreen).race.session.bikes:
        relieve(game.world, bike)
    watch_a_spell(game)
    player.press("pause").choose(game.race.leaving)
    if choices[0] == "CUP":
        player.choose("ABANDON THE CUP", "ABANDON IT")
    back_to_the_title(player)


def visit_online(game):
    """With a host and another player in this process, over loopback."""
    with online(game, "blackpine", programme=Programme(laps=1)) as net:
        net.games.append(net.listed("Ann's game"))
        ann, player = net.party.admit("Ann"), Keys(game).choose("ONLINE", "JOIN", "ANN'S GAME")
        game.reach(Visit)
        ann.is_ready = True
        player.choose("READY").game.reach(OnlineRace).key("W", True)
        watch_a_spell(game)
        game.key("W", False)
        player.press("pause").choose("LEAVE THE GAME", "LEAVE")
        back_to_the_title(player)


def watch_a_spell(game):
    until_s = game.played_s + VISIT_S
    watch(game, lambda: game.played_s > until_s)


def back_to_the_title(player):
    player.game.until(lambda: player.game.is_on(Title) or not player.press("back"), seconds=20)


def long_session(minutes):
    os.environ |= {
        "SDL_VIDEODRIVER": "offscreen",
        "SDL_AUDIODRIVER": "dummy",
        "RAMPAGE_INTERFACE": "127.0.0.1",
    }
    with (
        tempfile.TemporaryDirectory() as os.environ["RAMPAGE_HOME"],
        launched((1280, 720), scenes=True) as game,
    ):
        game.store.set(laps=1, quality="low")
        Keys(game).choose("RACE", "SKIP", "THE RUN", "TODAY'S RUN").press("back", "back")
        sizes_mb = []
        while game.played_s < minutes * 60:
            one_round(game)
            for each in VISITS:
                visit(game, *each)
            visit_online(game)
            sizes_mb.append(resident_mb())
            print(f"{game.played_s / 60:5.1f} min  {sizes_mb[-1]:.0f} MB", flush=True)
    growth = sizes_mb[-1] / sizes_mb[0] - 1
    print(f"growth since the first round: {growth:+.1%}")
    return growth < 0.05


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=1000)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--minutes", type=float, default=60 * (sys.platform == "linux"), help="of game time")
    options = parser.parse_args()
    passed = [many_races(options.races, options.jobs)] if options.races else []
    passed += [long_session(options.minutes)] if options.minutes else []
    return int(not all(passed))


if __name__ == "__main__":
    raise SystemExit(main())
