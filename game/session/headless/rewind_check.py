"""The rewind test: a race that is stopped, put back and run again must come out the same, bit for bit."""

from collections.abc import Callable, Sequence

from components.clock import TICK_HZ
from components.race import Rider
from game.race.setup import RaceSetup
from game.session.session import Session
from systems.snapshot import Difference, Snapshot, capture, compare, restore
from systems.snapshot_codec import SnapshotError, from_bytes, to_bytes
from systems.world import World

COMPARE_EVERY_TICKS = TICK_HZ // 2
LONGEST_VALUE = 80

Start = Callable[[RaceSetup], Session]


def first_difference(
    setup: RaceSetup, at_s: Sequence[float] = (4.0, 10.0), for_s: float = 3.0, start: Start = Session
) -> str | None:
    """None when the race passes, and otherwise a sentence that names the time, entity, component and field.

    From each time in `at_s` (counted from the start of the countdown) the race runs for `for_s` three times:
    straight on, rewound, and in a new world that is restored from bytes. `start` makes the sessions.
    """
    session = start(setup)
    for from_s in sorted(at_s):
        _run(session, round(from_s * TICK_HZ))
        world, saved = session.world, capture(session.world)
        ticks = range(saved.tick + 1, saved.tick + round(for_s * TICK_HZ) + 2, COMPARE_EVERY_TICKS)
        expected = [_run(session, tick) for tick in ticks]
        if difference := _run_again(session, saved, expected):
            return f"after rewinding to {saved.tick / TICK_HZ:.2f} s, {describe(difference, world)}"
        # The new world carries on, because starting it may have loaded the mods afresh.
        session = start(setup)
        world = session.world
        try:
            reloaded = from_bytes(to_bytes(saved, capture(world)), world)
        except SnapshotError as error:
            return f"the race cannot be saved at {saved.tick / TICK_HZ:.2f} s: {error}"
        if difference := _run_again(session, reloaded, expected):
            return f"in a race restored at {saved.tick / TICK_HZ:.2f} s, {describe(difference, world)}"
    return None


def describe(difference: Difference, world: World) -> str:
    rider = world.find(difference.entity, Rider)
    owner = f"entity {difference.entity}" + (f" ({rider.name})" if rider else "")
    what = f"{difference.component}.{difference.field}".rstrip(".")
    found, expected = (_shorten(value) for value in (difference.found, difference.expected))
    return f"{what} of {owner} is {found} at {difference.tick / TICK_HZ:.2f} s, where it was {expected}"


def _shorten(value: object) -> str:
    text = str(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}..."


def _run_again(session: Session, saved: Snapshot, expected: list[Snapshot]) -> Difference | None:
    restore(session.world, saved)
    for before in expected:
        if difference := compare(before, _run(session, before.tick)):
            return difference
    return None


def _run(session: Session, until_tick: int) -> Snapshot:
    while session.world.tick < until_tick:
        session.tick()
    return capture(session.world)
