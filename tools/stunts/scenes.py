"""Each move, played out. A scene yields at the moments that are worth a picture."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import pygame

from components.combat import FIST, KICK, DroppedWeapon, Side, Stability, Strike
from components.track import Track
from game.desktop.studio import Studio
from systems.road.ribbon import frame_at, road_position
from tools.stunts.duel import START_M, Duel

Moments = Iterator[None]
PARRY_EARLY_S = 0.09


class Scene(NamedTuple):
    play: Callable[[Duel], Moments]
    apart: str  # the move whose reach the riders start within
    hero: str = FIST
    foe: str = FIST
    side: Side = Side.RIGHT
    extras_m: tuple[tuple[float, float], ...] = ()

    def staged(self, studio: Studio, track: Track) -> Duel:
        duel = Duel(studio, track, self.apart, self.side, self.extras_m)
        duel.arm(self.hero, self.foe)
        return duel


def film(studio: Studio, track: Track, scene: Scene, mount: str) -> list[pygame.Surface]:
    duel = scene.staged(studio, track)
    duel.view.camera.mount, duel.view.hud.visible = mount, False
    duel.run(0.3)
    return [studio.picture() for _ in scene.play(duel)]


def blow(duel: Duel, striker: int, move: str = "swing", after_s: tuple[float, ...] = (0.17,)) -> Moments:
    """Wound up, landing, and afterwards."""
    duel.strike(striker, move)
    duel.until_blow_in(striker, 0.05 if move == KICK else 0.16)
    yield
    duel.until(lambda: duel.ride[Strike, striker].landed_on or not duel.ride[Strike, striker].is_coming)
    for seconds in 0.04, *after_s:
        duel.run(seconds)
        yield


def attack(duel: Duel, move: str = "swing") -> Moments:
    yield
    yield from blow(duel, duel.hero, move)


def block(duel: Duel) -> Moments:
    duel.hold(duel.hero, guard=True)
    duel.run(0.05)
    yield
    yield from blow(duel, duel.foe)


def parry(duel: Duel) -> Moments:
    duel.strike(duel.foe)
    duel.until_blow_in(duel.foe, PARRY_EARLY_S + 0.1)
    yield
    duel.until_blow_in(duel.foe, PARRY_EARLY_S)
    duel.hold(duel.hero, guard=True)
    for seconds in PARRY_EARLY_S + 0.04, 0.17:
        duel.run(seconds)
        yield
    duel.hold(duel.hero)
    duel.run(0.3)
    yield


def break_guard(duel: Duel) -> Moments:
    duel.hold(duel.foe, guard=True)
    yield from blow(duel, duel.hero, KICK, (0.12, 0.35))


def slam(duel: Duel) -> Moments:
    yield from blow(duel, duel.hero, KICK, (0.12, 0.12))


def takedown(duel: Duel) -> Moments:
    duel.ride[Stability, duel.foe].value = 0.1
    yield from blow(duel, duel.hero, after_s=(0.12, 0.16))


def pick_up(duel: Duel) -> Moments:
    ribbon = duel.ride.track.ribbon
    for name, ahead_m, lateral_m in ("bat", 75.0, 0.0), ("chain", 88.0, -3.0), ("wrench", 100.0, 3.0):
        spot = road_position(ribbon, START_M + ahead_m, lateral_m)
        duel.world.spawn(DroppedWeapon(name, frame_at(ribbon, spot)[0], spot.distance_m, lateral_m))
    for seconds in 0.1, 0.9, 0.35, 0.3:
        duel.run(seconds)
        yield


SCENES = {
    "kick": Scene(partial(attack, move=KICK), KICK),
    "fist": Scene(attack, FIST, side=Side.LEFT),
    "wrench": Scene(attack, "wrench", hero="wrench"),
    "bat": Scene(attack, "bat", hero="bat", side=Side.LEFT),
    "chain": Scene(attack, "chain", hero="chain"),
    "block": Scene(block, "bat", hero="wrench", foe="bat"),
    "parry-and-steal": Scene(parry, "bat", foe="bat", side=Side.LEFT),
    "guard-broken": Scene(break_guard, KICK, foe="chain"),
    "slam": Scene(slam, KICK, extras_m=((0.0, 1.15),)),
    "takedown": Scene(takedown, "bat", hero="bat", foe="wrench"),
    "pick-up": Scene(pick_up, KICK),
}
