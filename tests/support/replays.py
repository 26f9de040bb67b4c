"""Races with a scripted person in them, and a mod that puts things on the road."""

import random
from dataclasses import replace

from components.controls import Action, Feel
from components.race import Race
from game.base import tuning
from game.race.setup import RaceSetup
from game.session.session import Session
from systems.input.device_seat import DeviceSeat
from tests.support import roads

CARTS = '''"""Carts that come and go."""
from dataclasses import dataclass, field
from enum import Enum

from game.api import Bike, Body, Box, Hitbox, Look, Phase, Prop, Vec

class Mood(Enum):
    CALM = 1
    CROSS = 2

@dataclass(slots=True)
class Depot:
    push: float = 300.0
    mood: Mood = Mood.CALM
    carts: list[int] = field(default_factory=list)

def run_carts(world, dt):
    depot = world.single(Depot)
    if world.tick % 30 == 0:
        place = Prop(120 + world.tick / 9, 9.0, speed_mps=8.0)
        depot.carts.append(world.spawn(place, Look("cart", (200, 30, 30)), Hitbox(1.0, 1.0, 2.0)))
        depot.mood = Mood.CROSS if depot.mood is Mood.CALM else Mood.CALM
    if len(depot.carts) > 2:
        world.despawn(depot.carts.pop(0))
    for _, body, _ in world.query(Body, Bike):
        body.force += Vec(depot.push * depot.mood.value, 0, 0)

def fill(world, panel):
    depot = world.single(Depot)
    depot.push = panel.slider("push", depot.push, 0.0, 1000.0)

def register(app):
    app.add_model("cart", [Box((1.0, 1.0, 2.0), (0.0, 0.5, 0.0))])
    app.on_race_start(lambda world: world.spawn(Depot()))
    app.add_system(run_carts, Phase.DRIVE)
    app.add_panel("Carts", fill)
'''


def write_carts(folder):
    path = folder / "carts.py"
    path.write_text(CARTS)
    return str(path)


class Fidgeted(Session):
    """A race with no countdown, run as the window runs it, with fidgeting players."""

    def __init__(self, track=None, mode=None, store=None, **setup):
        super().__init__(
            RaceSetup(track or roads.oval(), **({"riders": 2, "players": 1} | setup)), mode, store
        )
        self.world.single(Race).green_tick = 0
        self.seats = {bike: DeviceSeat(tuning.load("feel", Feel)) for bike in self.bikes}
        self.recorder, self.timeline = self.record(), self.keep_history()
        self._dice = random.Random(1)

    def run(self, ticks, after_tick=lambda: None):
        for _ in range(ticks):
            self.fidget()
            self.tick()
            after_tick()
        return self

    def fidget(self):
        """Everything that a person's devices and options can do, between two ticks."""
        dice = self._dice
        for seat in self.seats.values():
            if dice.random() < 0.3:
                seat.held = {Action.THROTTLE, *dice.sample([Action.LEFT, Action.RIGHT, Action.BOOST], 1)}
                seat.stick, seat.brake_trigger = dice.uniform(-0.3, 0.3), dice.random() / 6
            if dice.random() < 0.03:
                seat.taps += dice.choices(
                    [Action.KICK_LEFT, Action.KICK_RIGHT, Action.SWING, Action.GUARD], k=2
                )
            if dice.random() < 0.02:
                seat.brake_assist, seat.closing_assist, seat.auto_throttle = dice.choices([True, False], k=3)
                seat.feel = replace(seat.feel, stick_dead_zone=dice.random() / 5)
