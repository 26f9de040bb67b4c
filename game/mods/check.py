"""Whether a mod keeps the rules: it runs a race through, only draws when drawing, and can be rewound."""

from collections.abc import Iterator

from components.art import Art, Sketch
from components.clock import TICK_HZ, TICK_S
from components.controls import Player
from components.race import Outcome, Race
from game.mods import mods_of, offer_figures
from game.paths import bundled
from game.race import RaceSetup, start_race
from game.replay.rewind_test import describe, first_difference
from game.tracks.catalogue import load_track
from systems.schedule import App
from systems.snapshot import capture, compare
from systems.world import World

Finding = tuple[bool, str]

SCREEN, TICKS_PER_FRAME, COMPARE_EVERY_TICKS = (1280.0, 720.0), 12, 2 * TICK_HZ
REWIND_AT = (0.15, 0.6)  # shares of the race
REWIND_ADVICE = "Keep all state in components, not in globals or closures, and take chance from random(world)"


def check_mod(mod: str, track: str | None = None) -> Iterator[Finding]:
    """It stops at the first finding that is not a pass."""
    if failures := offer_figures([mod]):
        yield False, str(failures[0])
        return
    course = load_track(track or str(bundled("data") / "mods" / "_check_track.toml"))
    setup = RaceSetup(course, players=1, autopilot=True, mods=(mod,))
    app, world = start_race(setup)
    if fault := _race(app, world):
        yield False, fault
        return
    race = world.single(Race)
    yield True, f"a race of {race.clock_s:.0f} s on {course.name} finished, with its drawing and panels"

    apps: list[App] = []

    def start(setup: RaceSetup) -> tuple[App, World]:
        started = start_race(setup)
        apps.append(started[0])
        return started

    difference = first_difference(setup, [0.0, *(world.time * share for share in REWIND_AT)], start=start)
    if failures := [failure for each in apps for failure in mods_of(each).failures]:
        yield False, f"in the rewind test, {failures[0]}"
    elif difference:
        yield False, f"the rewind test failed: {difference}. {REWIND_ADVICE}"
    else:
        yield True, "rewound, or restored into a new race, it runs the same to the last bit"
        kept = "leaves the simulation alone, so races with it set records"
        yield (
            True,
            f"it {kept if race.sets_records else 'changes the simulation, so races with it set no record'}",
        )


def _race(app: App, world: World) -> str | None:
    mods, race = mods_of(app), world.single(Race)
    while race.outcome is None and not mods.failures:
        app.tick(world)
        if world.tick % TICKS_PER_FRAME == 0:
            before = capture(world) if world.tick % COMPARE_EVERY_TICKS == TICKS_PER_FRAME else None
            _frame(app, world)
            if before and not mods.failures and (difference := compare(before, capture(world))):
                advice = "Frames come at any rate, so change the race in a tick's phase"
                return f"drawing changed the race: {describe(difference, world)}. {advice}"
    if mods.failures:
        return str(mods.failures[0])
    if race.outcome is not Outcome.FINISHED:
        return f"the race did not finish with this mod: {race.outcome} after {race.clock_s:.0f} s"
    return None


def _frame(app: App, world: World) -> None:
    app.frame(world, TICKS_PER_FRAME * TICK_S)
    sketch = Sketch(world.query(Player)[0][0], *SCREEN)
    for paint in world.single(Art).painters:
        paint(sketch)
    for _, fill in app.panels:
        fill(world)
