"""The moments that a race can be put back to, and what it takes to run on from one as it ran before."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from components.clock import TICK_HZ
from systems.schedule import Schedule
from systems.snapshot import Snapshot

KEPT_TICKS = 40 * TICK_HZ


@dataclass(frozen=True, slots=True)
class Keyframe:
    snapshot: Snapshot
    switched_off: frozenset[str]

    @property
    def tick(self) -> int:
        return self.snapshot.tick


def switched_off(schedule: Schedule) -> frozenset[str]:
    return frozenset(each.name for each in schedule.tick_systems if not (each.enabled or each.displaced))


@contextmanager
def as_it_was(keyframe: Keyframe, schedule: Schedule) -> Iterator[None]:
    """With the switches of the time, nothing saved a second time, and no events kept for a frame."""
    switches = [(each, each.enabled) for each in schedule.tick_systems if not each.displaced]
    for entry, _ in switches:
        entry.enabled = not entry.only_watches and entry.name not in keyframe.switched_off
    try:
        yield
    finally:
        for entry, enabled in switches:
            entry.enabled = enabled
        schedule.forget_events()


def spare_the_collector() -> None:
    """Keyframes are tens of thousands of objects, and a collection that walked them would cost a frame.

    What is frozen is still freed when it is dropped. A cycle waits for `settle_memory`, at the next grid.
    """
    gc.collect(1)
    gc.freeze()
