"""A walk through every screen, for the gallery's pictures and the layout test."""

import math
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from msgspec.structs import replace

from components.modes import LapTimer
from components.race import Progress, Race, Standings
from components.track import Track
from game.career.ledger import Finish, with_finish
from game.net.messages import Choice, Loaded
from game.run.ledger import with_run
from game.run.rules import run_rules
from game.screens.cup import CupScreen
from game.screens.dialog import Dialog
from game.screens.loading import Loading
from game.screens.map_offer import MapOffer
from game.screens.online.race import OnlineRace
from game.screens.online.visit import Visit
from game.screens.race.podium import Podium
from game.screens.race.results import Results
from game.screens.race.riding import RaceScreen
from game.screens.road_choice import RoadChoice
from tests.support import maps
from tests.support.hands import Keys, Pad
from tests.support.online_window import online
from tests.support.relay import Line

LONG_NAME = "Александра Константинопольская"
NAMES = (LONG_NAME, "山田太郎左衛門・風林火山の使者と雷の神", "عبد الرحمن بن عبد العزيز الفارس")


def cut_to_the_finish(game, place=2):
    """Standing in for minutes of riding."""
    game.reach(RaceScreen).play(3.2)
    world = game.world
    order = [bike for bike in world.single(Standings).order if bike != game.race.bike]
    order.insert(place - 1, game.race.bike)
    lap_s = world.single(Track).ribbon.length_m / 46
    world.single(Race).head_start_s = 2 * lap_s + 20
    for number, bike in enumerate(order):
        progress = world.get(bike, Progress)
        progress.lap_times_s = [lap_s + math.sin(number), lap_s + 2]
        progress.finish_time_s = 2 * lap_s + number * 1.317
    game.reach(Results).play(0.5)


def tour(game, trial_track, name=LONG_NAME):
    """Yields a name for each screen, while it is showing."""
    player = Keys(game)
    game.store.set(name=name, trial_laps=2)
    game.until(lambda: game.screen.view is not None).play(2)
    yield "title"
    player.choose("RIVALS").press("right")
    yield "rivals"
    yield from _online(player.press("back"), trial_track)
    player.choose("MODS")
    yield "mods"
    player.press("back").choose("REPLAYS")
    yield "replays"
    player.press("back").choose("OPTIONS", "NAME")
    yield "name"
    player.press("back")
    for page in "rider", "controls", "sound", "display", "camera":
        yield f"options-{page}"
        player.press("next")
    player.press("next").choose("KEYS AND BUTTONS", "BOOST")
    yield "bindings"
    player.press("back", "back", "back").choose("RACE")
    yield "welcome"
    player.choose("LEARN TO RIDE").game.reach(RaceScreen).play(3).key("W", True).play(1).key("W", False)
    yield "lesson"
    player.press("pause")
    yield "pause"
    player.choose("SKIP THE LESSON")
    yield "modes"
    yield from _time_trial(player, trial_track)
    player.press("back").choose("STAGES")
    yield "stages"
    player.press("back").choose("QUICK RACE").pick_track(trial_track)
    yield "quick-race"
    yield from _career(player.press("back"))
    yield from _run(player, "run")
    yield from _split_screen(player)
    player.choose("CUP")
    yield "cup-entry"
    yield from _cup(player)
    yield from _dropped_map(player, name)
    pygame.event.post(pygame.event.Event(pygame.DROPFILE, file=f"/nowhere/{name}/{'long' * 30}.gpx"))
    game.play().until(lambda: not game.is_on(Loading))
    yield "bad-file"


def _dropped_map(player, name):
    game = player.game
    with TemporaryDirectory() as folder:
        ride, town = maps.ride_and_town(Path(folder), name)
        maps.drop(game, town).reach(RoadChoice)
        yield "map-roads"
        maps.drop(player.press("back").game, ride).reach(MapOffer)
        yield "map-offer"
        player.press("back")


def _online(player, track):
    game = player.choose("ONLINE").game
    yield "online"
    with online(game, track) as net:
        net.games += [net.listed(f"{NAMES[0]}'s game", has_password=True), net.listed("Rampage")]
        player.choose("JOIN")
        yield "online-join"
        player.choose("ENTER A CODE OR ADDRESS").game.screen.write(net.code[:-1])
        yield "online-code"
        player.choose("DONE")
        yield "online-bad-code"
        player.press("back", "back").choose("HOST", "PASSWORD").game.screen.write("Open sesame")
        yield "online-password"
        player.choose("DONE")
        yield "online-host"
        net.party.is_up = False
        player.choose("START HOSTING")
        yield "online-connecting"
        net.party.is_up = True
        yield from _online_lobby(player, net)
        yield from _online_race(player, net)
    player.press("accept", "back", "back")


def _online_lobby(player, net):
    game = player.game.reach(Visit)
    for number, name in enumerate((*NAMES[1:], "Ann", "Bo", "Cy", "Dee", "Ed")):
        choice = Choice(("wasp", "bison", "marlin")[number % 3], 16 + number % 4, is_ready=number != 3)
        net.party.admit(name, line=Line(20 * number), choice=choice)
    player.choose("SET UP THE RACE").game.until(lambda: game.screen.title == "SET UP THE RACE")
    yield "online-setup"
    player.choose("TRAFFIC", "WEATHER", "EVENT")
    yield "online-setup-cup"
    player.choose("DONE").game.play(1).until(lambda: game.screen.membership.preview)
    yield "online-lobby"
    player.choose("REMOVE A PLAYER")
    yield "online-remove"
    player.choose("BO", "REMOVE", "TAUNT")
    yield "online-taunts"
    player.press("back")


def _online_race(player, net):
    game = player.choose("READY").game.reach(OnlineRace)
    yield "online-waiting"
    for guest in net.party.guests:
        guest.client.send(Loaded(1))
    game.until(lambda: net.party.world.time > 1.5)
    yield "online-grid"
    player.press("pause")
    yield "online-menu"
    player.press("back").game.until(lambda: net.party.world.single(Race).started)
    player.press("pause", "back").game.play(1)
    yield "online-stand-in"
    net.finish(game.screen.race.bike).play(2)
    yield "online-watching"
    net.finish().reach(Results).play(0.5)
    player.choose("NEXT ROUND").game.play(0.6)
    yield "online-results"
    player.choose("CUP TABLE")
    yield "online-cup"
    player.press("back").choose("LOBBY")
    yield "online-lobby-cup"
    net.party.is_up = False
    game.reach(Dialog)
    yield "online-lost"


def _time_trial(player, track):
    game = player.choose("TIME TRIAL").pick_track(track).go_to("START").game
    game.key("RETURN", True).key("RETURN", False).play(1 / 30)
    yield "loading"
    player.ride(lambda: game[Progress].lap == 2 and game[LapTimer].sectors_s, speed_mps=26.0)
    player.ride(lambda: game.race.view.hud.gap_to_best_s > 0.25, speed_mps=22.0)
    game.store.set(hud_scale=1.25)
    yield "trial"
    game.store.set(hud_scale=1.0)
    player.ride(speed_mps=28.0)
    yield "trial-results"
    player.choose("LEAVE")
    yield "time-trial"


def _career(player):
    game = player.game
    game.store.change(with_finish(Finish(0, 5200, {"Brick": 6, "Halo": 1, "Magpie": 2})))
    player.choose("CAREER", "FIRST LIGHT")
    cut_to_the_finish(game, 1)
    yield "career-results"
    player.choose("CONTINUE").game.reach(Podium)
    player.press("accept").go_to("LAST ORDERS")
    yield "career"
    player.press("next", "down")
    yield "career-locked"
    player.choose("STANDINGS")
    yield "career-standings"
    player.press("back").choose("GARAGE", "ENGINE").go_to("GRIP").game.play(1)
    yield "garage"
    for bike in "wasp", "marlin", "bison":
        player.go_to("LIVERY").press("right").go_to("BIKE").press("right").game.play(2)
        yield f"garage-{bike}"
    player.press("back", "back")


def _run(player, name):
    game = player.choose("THE RUN").game
    yield f"{name}-entry"
    player.choose("ENTER A CODE").game.screen.write("7KQ-2MD")
    yield f"{name}-code"
    player.choose("DONE")
    yield f"{name}-crossroads"
    player.choose("RICHER ROAD").game.reach(RaceScreen).play(1)
    yield f"{name}-grid"
    cut_to_the_finish(game)
    yield f"{name}-results"
    player.choose("CONTINUE")
    yield f"{name}-shop"

    run, rules = game.screen.run, run_rules()
    late = replace(run, cash=1840, busts=2, perks=tuple(rules.perks)[:9], stages=run.stages * 9)
    player.press("back")
    for screen, each in ("boss", late), ("summary", replace(late, stages=run.stages * 10, ending="win")):
        game.store.change(with_run(len(run.mounts), each))
        game.screen.enter()
        yield f"{name}-{screen}"
    player.choose("DONE").press("back")


def _split_screen(player):
    game = player.choose("SPLIT SCREEN").game.tap("SPACE", "RSHIFT")
    yield from _run(player, "run-for-two")
    pads = []
    for players in 2, 3, 4:
        if players > 2:
            pads.append(Pad(game, ("Xbox Series Controller", "PS5 Controller")[players - 3]).press("accept"))
        if players == 3:
            yield "lobby"
        player.choose("QUICK RACE").pick_track("blackpine").choose("START")
        game.reach(RaceScreen).play(3).key("W", True).key("UP", True)
        for hands in pads:
            hands.hold(True, 0.0, False)
        game.play(1.6).key("W", False).key("UP", False)
        for hands in pads:
            hands.hold(False, 0.0, False)
        yield f"split-{players}"
        if players == 4:
            pads[-1].pad.unplug()
            game.play()
            yield "unplugged"
        else:
            player.press("pause")
        player.choose("LEAVE THE RACE").press("back")
    player.press("back")


def _cup(player):
    game = player.game
    for number, place in enumerate((2, 1, 1), 1):
        player.choose(f"RACE ROUND {number}" if number > 1 else "START THE CUP")
        if number == 1:
            game.reach(RaceScreen).play(1.5)
            yield "grid"
        cut_to_the_finish(game, place)
        if number == 1:
            yield "results"
            player.choose("WATCH REPLAY").game.play(1)
            yield "replay"
            player.press("back")
        player.choose("NEXT").game.reach(CupScreen)
        if number != 2:
            yield f"cup-after-{number}"
    player.choose("TO THE PODIUM").game.reach(Podium).play(2)
    yield "podium"
    player.press("accept")
    yield "cup-won"
