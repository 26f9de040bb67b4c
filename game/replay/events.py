"""Which events are worth passing on to whoever watches a race: in a replay, or online."""

from operator import attrgetter
from typing import Any

from components.events import Alongside, BikeContact, SceneryContact, Touched
from components.roles import is_built_in
from systems.world import World


def worth_keeping(events: list[Any]) -> list[Any]:
    """A scrape is reported in every tick, and its hardest moment in a frame is enough."""
    hardest: dict[tuple[type, int], Any] = {}
    others = []
    for event in events:
        if isinstance(event, SceneryContact | BikeContact):
            key = type(event), event.body if isinstance(event, SceneryContact) else event.striker
            hardest[key] = max(hardest.get(key, event), event, key=attrgetter("closing_mps"))
        elif is_built_in(type(event)) and not isinstance(event, Touched | Alongside):
            others.append(event)
    return [*others, *hardest.values()]


def send_unless_gone(world: World, event: object) -> None:
    """An event is shown late, and the body or the bike that it is about may have gone since."""
    subject = getattr(event, "body", None) or getattr(event, "bike", None)
    if world.components(subject or 1):  # entity 1 is in every race
        world.send(event)
