"""Banners for what mods bring about: their own announcements, and eliminations."""

from components.events import Announced, Eliminated, Finished, LapCompleted
from components.race import Progress, Rider
from components.view import Camera, Hud
from systems.render.hud.style import ordinal
from systems.world import World

LONGEST_HEADLINE, LONGEST_NOTE = 22, 60


def post_bulletins(world: World, dt: float) -> None:
    for _, camera, hud in world.query(Camera, Hud):
        if news := _exit_news(world, camera.target) or _announcement(world, camera.target):
            hud.banner, hud.banner_note = news[0][:LONGEST_HEADLINE], news[1][:LONGEST_NOTE]
            hud.banner_from_s = world.time


def _exit_news(world: World, bike: int) -> tuple[str, str] | None:
    place = f"{ordinal(world.get(bike, Progress).place)} PLACE"
    if Eliminated(bike) in world.events(Eliminated):
        return "ELIMINATED", place
    if Finished(bike) in world.events(Finished):
        at_the_line = any(lap.bike == bike for lap in world.events(LapCompleted))  # which has its own banner
        return None if at_the_line else ("FINISH", place)
    for eliminated in world.events(Eliminated):
        if world.get(bike, Progress).racing:
            left = sum(progress.racing for _, progress in world.query(Progress))
            return f"{world.get(eliminated.bike, Rider).name.upper()[:14]} IS OUT", f"{left} LEFT"
    return None


def _announcement(world: World, bike: int) -> tuple[str, str] | None:
    meant = [each for each in world.events(Announced) if each.bike in (None, bike)]
    return (meant[-1].headline, meant[-1].note) if meant else None
