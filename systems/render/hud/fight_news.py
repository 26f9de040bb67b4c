"""What the HUD remembers of the fight: the latest takedowns, and callouts for the rider's own blows."""

from collections.abc import Iterator

from components.events import GuardBroken, Parried, Takedown, WeaponTaken
from components.race import Race, Rider
from components.view import Callout, Camera, Hud, Mood
from systems.render.hud.style import spoken
from systems.world import World

FEED_ROWS = 3


def follow_takedowns(world: World, dt: float) -> None:
    if world.single(Race).combat and (takedowns := world.events(Takedown)):
        for _, hud in world.query(Hud):
            hud.feed = [*hud.feed, *((world.time, each) for each in takedowns)][-FEED_ROWS:]


def call_out_fights(world: World, dt: float) -> None:
    if world.single(Race).combat:
        for _, camera, hud in world.query(Camera, Hud):
            if hud.races and (callout := next(_callouts(world, camera.target), None)):
                hud.callout, hud.callout_from_s = callout, world.time


def _callouts(world: World, bike: int) -> Iterator[Callout]:
    """The most important first."""

    def name(rider: int) -> str:
        return world.get(rider, Rider).name.upper()

    for takedown in world.events(Takedown):
        if takedown.bike == bike:
            yield Callout("TAKEDOWN", name(takedown.victim), Mood.TRIUMPH)
    for taken in world.events(WeaponTaken):
        weapon = spoken(taken.weapon).upper()
        if taken.stolen_from == bike:
            yield Callout("DISARMED", f"{name(taken.bike)} HAS YOUR {weapon}", Mood.LOSS)
        elif taken.bike == bike and taken.stolen_from is not None:
            yield Callout("STOLEN", f"YOU PARRIED {name(taken.stolen_from)}'S {weapon}", Mood.GAIN)
        elif taken.bike == bike:
            yield Callout("PICKED UP", weapon, Mood.GAIN)
    for parry in world.events(Parried):
        if parry.bike == bike:
            yield Callout("PARRY", "", Mood.ESCAPE)
        elif parry.attacker == bike:
            yield Callout("PARRIED", f"BY {name(parry.bike)}", Mood.LOSS)
    if any(broken.bike == bike for broken in world.events(GuardBroken)):
        yield Callout("GUARD BROKEN", "", Mood.LOSS)
