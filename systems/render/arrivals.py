"""Riders may come and go between two frames: by a mod's doing, a rewind, or a jump in a replay."""

from functools import lru_cache
from operator import attrgetter

from components.controls import Player
from components.effects import Flashes
from components.events import RIDER_FIELDS
from components.race import Rider
from components.roles import is_built_in
from components.sound import EngineNote
from components.view import Camera, Hud, Pose
from systems.world import World


def meet_riders(world: World, dt: float = 0.0) -> None:
    """First in a frame. It gives newcomers what the view needs, and lets go of those who have left."""
    riders = {entity for entity, _ in world.query(Rider)}
    for kind in Pose, EngineNote:
        if len(world.query(kind)) < len(riders):
            for entity in riders:
                if world.find(entity, kind) is None:
                    world.add(entity, kind())
    for _, camera, hud in world.query(Camera, Hud):
        if camera.target not in riders:
            camera.target = next((each for each, _ in world.query(Player)), min(riders))
            camera.settled = False
        if hud.feed:
            hud.feed = [line for line in hud.feed if {line[1].bike, line[1].victim} <= riders]
    for _, flashes in world.query(Flashes):
        flashes.alive = [flash for flash in flashes.alive if flash.bike in riders]
    sent = world.swap_events({})  # to drop the events that name a rider who has left
    for event_type, events in sent.items():
        for name in _rider_fields(event_type):
            if gone := set(map(attrgetter(name), events)) - riders - {None}:
                events[:] = [each for each in events if getattr(each, name) not in gone]
    world.swap_events(sent)


@lru_cache(maxsize=256)  # each reload of a mod makes its classes anew
def _rider_fields(event_type: type) -> list[str]:
    return [each for each in RIDER_FIELDS if hasattr(event_type, each)] if is_built_in(event_type) else []
