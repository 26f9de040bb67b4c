"""Everything that a mod may rely on. docs/modding.md teaches it, and docs/mod-api.md lists it.

What is here stays. A later version may add names, fields and optional arguments, and raises `API_VERSION`
when it does; it never removes or renames one. Nothing else in the game makes that promise.
"""

from pyglm.glm import cross, dot, length, normalize
from pyglm.glm import dvec3 as Vec  # noqa: N812

from components.art import Ball, Box, Hull, Mesh, Rod, Slab
from components.bike import Bike, Boost, Demand, Footing, Grip, Pedals, Slipstream, Tyres
from components.body import Body
from components.clock import TICK_HZ
from components.combat import Guard, Side, Stability, Weapon
from components.command import Command
from components.controls import Player
from components.events import (
    Alongside,
    Blocked,
    Bumped,
    Busted,
    Crashed,
    Eliminated,
    Escaped,
    Finished,
    GateEarned,
    GuardBroken,
    Hurt,
    Joined,
    KickAnnounced,
    KickLanded,
    LapCompleted,
    Missed,
    Overtook,
    Parried,
    Pressed,
    Recovered,
    Reported,
    Serviced,
    Slammed,
    SwingAnnounced,
    SwingLanded,
    Takedown,
    Touched,
    WeaponTaken,
)
from components.props import Attached, Hitbox, Look, Noise, Prop
from components.race import Progress, Race, Rider, Standings, Tally
from components.rival import Intent
from components.track import RoadPosition, Surface
from game.mods.actions import (
    announce,
    crash,
    eliminate,
    finish,
    give_bike,
    give_boost,
    give_weapon,
    hurt,
    option,
    play_sound,
    random,
)
from game.mods.hooks import Hooks
from game.mods.loader import API_VERSION
from game.mods.panel import Panel
from game.mods.pen import Pen
from game.mods.registration import App
from game.mods.riders import hunt, move_rider, remove_rider, spawn_rider
from game.mods.road import Road, RoadPoint
from game.session.headless.race import HeadlessRace, ModFailed
from systems.schedule import Phase
from systems.world import World

# fmt: off
__all__ = [  # noqa: RUF022 (by topic)
    "API_VERSION", "TICK_HZ", "App", "Phase", "World",
    "Vec", "cross", "dot", "length", "normalize",
    # A rider's components, and the race's.
    "Bike", "Body", "Boost", "Command", "Demand", "Footing", "Grip", "Pedals", "Player", "Progress", "Rider",
    "RoadPosition", "Slipstream", "Stability", "Surface", "Tally", "Tyres", "Race", "Standings",
    # Events.
    "Alongside", "Bumped", "Crashed", "Eliminated", "Finished", "GateEarned", "KickAnnounced", "KickLanded",
    "LapCompleted", "Overtook", "Recovered", "Touched",
    # The road, and things on it.
    "Road", "RoadPoint", "Prop", "Hitbox", "Look", "Ball", "Box", "Hull", "Rod", "Slab",
    "Intent", "Panel", "Pen",
    "announce", "crash", "eliminate", "finish", "give_bike", "give_boost", "random",
    # From version 2.
    "Guard", "Side", "Weapon", "Attached", "Mesh", "Noise", "Hooks", "HeadlessRace", "ModFailed",
    "Blocked", "GuardBroken", "Hurt", "Joined", "Missed", "Parried", "Pressed", "Serviced", "Slammed",
    "Busted", "Escaped", "Reported", "hunt",
    "SwingAnnounced", "SwingLanded", "Takedown", "WeaponTaken",
    "give_weapon", "hurt", "move_rider", "option", "play_sound", "remove_rider", "spawn_rider",
]
# fmt: on
