"""Whether a mod keeps the rules: it runs a race through, only draws when drawing, and can be rewound."""

from collections.abc import Iterator

from components.art import Art, Sketch
from components.clock import TICK_HZ, TICK_S
from components.combat import Stability
from components.command import Command
from components.controls import Player
from components.race import Outcome, Race, Standings
from game.base.errors import UserError
from game.base.paths import bundled
from game.modes.mod_mode import ModMode
from game.mods import load_ahead
from game.mods.catalogue import find
from game.mods.judging import choose_mode
from game.mods.monitor import ModMonitor
from game.mods.package import manifest_in
from game.race.setup import RaceSetup
from game.session.headless.rewind_check import describe, first_difference
from game.session.session import Session
from game.tracks.catalogue import load_track
from systems.schedule import Schedule
from systems.snapshot import capture, compare
from systems.world import World

Finding = tuple[bool, str]

SCREEN, TICKS_PER_FRAME, COMPARE_EVERY_TICKS = (1280.0, 720.0), 12, 2 * TICK_HZ
CRASH_AT_TICK = 10 * TICK_HZ  # rivals seldom fall by themselves, and many mods wait for it
PRESS_EVERY_TICKS = 4 * TICK_HZ  # the player's rider tries every action of the mod's
REWIND_AT = (0.15, 0.6)  # shares of the race
SEED_ADVICE = "Take chance from random(world), not from Python's random or the clock"
REWIND_ADVICE = "Keep all state in components, not in globals or closures, and take chance from random(world)"


def check_mod(mod: str, track: str | None = None, laps: int = 2, riders: int = 8) -> Iterator[Finding]:
    """It stops at the first finding that is not a pass."""
    mods = (*_needed_by(mod), mod)
    if failures := (ahead := load_ahead(mods)).failures:
        yield False, str(failures[0])
        return
    for path in ahead.loaded[-1].added.tracks:
        load_track(str(path))
        yield True, f"its track {path.stem} builds. `rampage track check` has a rival ride it"
    course = load_track(track or str(bundled("data") / "mods" / "_check_track.toml"))
    setup = RaceSetup(course, laps, riders, players=1, autopilot=True, mods=mods)
    own_modes = ahead.loaded[-1].added.modes
    for mode in None, *(choose_mode(own_modes, name, {}) for name in own_modes):
        for passed, finding in _check(setup, mode):
            yield (
                passed,
                f"in the mode {mode.name}, {finding}"
                if mode
                else "outside its modes, " * bool(own_modes) + finding,
            )
            if not passed:
                return


def _needed_by(mod: str) -> tuple[str, ...]:
    try:
        return manifest_in(find(mod)).needs
    except UserError:  # loading it says why
        return ()


def _check(setup: RaceSetup, mode: ModMode | None) -> Iterator[Finding]:
    first = capture(Session(setup, mode).world)
    session = Session(setup, mode)
    world = session.world
    if failures := session.mods.failures:
        yield False, str(failures[0])
        return
    if unlike := compare(first, capture(world)):
        yield False, f"the same seed started two different races: {describe(unlike, world)}. {SEED_ADVICE}"
        return
    yield True, "it loads, and a seed always starts the same race"

    monitor = ModMonitor(session.schedule, world, session.mods.loaded[-1])
    if fault := _race(session) or monitor.fault:
        yield False, fault
        return
    race, suspects = world.single(Race), monitor.changed_globals()
    ran = f"a race of {race.clock_s:.0f} s on {setup.track.name} finished, with its drawing and panels"
    untried = f". It got no {' or '.join(monitor.untried)} event, so its code for that is untried"
    yield True, ran + untried * bool(monitor.untried)

    sessions: list[Session] = []

    def start(setup: RaceSetup) -> Session:
        sessions.append(Session(setup, mode))
        return sessions[-1]

    difference = first_difference(setup, [0.0, *(world.time * share for share in REWIND_AT)], start=start)
    if failures := [failure for each in sessions for failure in each.mods.failures]:
        yield False, f"in the rewind test, {failures[0]}"
    elif difference:
        blame = f". These globals changed during the race: {', '.join(suspects)}" if suspects else ""
        yield False, f"the rewind test failed: {difference}{blame}. {REWIND_ADVICE}"
    else:
        yield True, "rewound, or restored into a new race, it runs the same to the last bit"
        kept = "leaves the simulation alone, so races with it set records"
        lost = "changes the simulation, so races with it set no record"
        yield True, f"it {kept if race.sets_records else lost}"


def _race(session: Session) -> str | None:
    world, mods, race = session.world, session.mods, session.world.single(Race)
    while race.outcome is None and not mods.failures:
        if world.tick == CRASH_AT_TICK:
            world.get(world.single(Standings).order[0], Stability).value = 0.0
        pressing = world.tick % PRESS_EVERY_TICKS < PRESS_EVERY_TICKS // 8 and race.started
        world.get(session.bikes[0], Command).actions = tuple(sorted(mods.actions)) * pressing
        session.tick()
        if world.tick % TICKS_PER_FRAME == 0:
            before = capture(world) if world.tick % COMPARE_EVERY_TICKS == TICKS_PER_FRAME else None
            _frame(session.schedule, world)
            if before and not mods.failures and (difference := compare(before, capture(world))):
                advice = "Frames come at any rate, so change the race in a tick's phase"
                return f"drawing changed the race: {describe(difference, world)}. {advice}"
    if mods.failures:
        return str(mods.failures[0])
    if race.outcome is not Outcome.FINISHED:
        return f"the race did not finish with this mod: {race.outcome} after {race.clock_s:.0f} s"
    return None


def _frame(schedule: Schedule, world: World) -> None:
    schedule.frame(world, TICKS_PER_FRAME * TICK_S)
    sketch = Sketch(world.query(Player)[0][0], *SCREEN)
    for paint in world.single(Art).painters:
        paint(sketch)
    for _, fill in schedule.panels:
        fill(world)
