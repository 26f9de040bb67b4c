"""Pads on the road that fire you forward."""

from dataclasses import dataclass

from game.api import App, Body, Box, Hitbox, Look, Pen, Phase, Prop, Rider, Road, Touched, World, random


@dataclass(slots=True)
class Pad:
    newtons: float = 3000.0
    lasts_s: float = 0.6


@dataclass(slots=True)
class Surge:
    """On every rider."""

    newtons: float = 0.0
    until_s: float = 0.0
    count: int = 0


def lay_pads(world: World) -> None:
    road = Road(world)
    for distance_m in range(int(road.start_line_m) + 110, int(road.length_m) - 50, 200):
        here = road.at(distance_m)
        lateral_m = random(world, -here.left_m + 3, here.right_m - 3)
        world.spawn(
            Pad(),
            Prop(distance_m, lateral_m),
            Hitbox(width_m=4, height_m=0.1, length_m=6, solid=False, avoided=False),
            Look("pad"),
        )
    for bike, _ in world.query(Rider):
        world.add(bike, Surge())


def trigger(world: World, dt: float) -> None:
    for touch in world.events(Touched):
        pad, surge = world.find(touch.prop, Pad), world.get(touch.bike, Surge)
        if pad is not None:  # it may be another mod's prop
            surge.count += world.time > surge.until_s
            surge.newtons, surge.until_s = pad.newtons, world.time + pad.lasts_s


def push(world: World, dt: float) -> None:
    for _, surge, body in world.query(Surge, Body):
        if world.time < surge.until_s:
            body.force += body.forward * surge.newtons


def draw(world: World, pen: Pen) -> None:
    pen.text(f"PADS {world.get(pen.bike, Surge).count}", pen.width / 2, 40, align="centre")


def register(app: App) -> None:
    stripes = [Box((4, 0.04, 0.8), at=(0, 0.04, z), colour=(30, 150, 190), glows=True) for z in (-2, 0, 2)]
    app.add_model("pad", stripes)
    app.on_race_start(lay_pads)
    app.add_system(push, phase=Phase.DRIVE)
    app.add_system(trigger, phase=Phase.MOTION)
    app.on_draw(draw)
