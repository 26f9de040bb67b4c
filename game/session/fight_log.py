"""When each rider was striking, guarding or hurt, to the tick, for the inspector's timeline."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from components.combat import Guard, Stability, Stagger, Strike, StrikePhase
from systems.world import World

KEPT_CHANGES = 600  # for each rider: more than fit in the past that can be rewound to
ROWS = ("strike", "guard", "parry", "grace", "stagger", "reel")  # in the order of a stance


class Window(NamedTuple):
    first_tick: int
    end_tick: int  # the first that is not in it
    value: Any  # True, or a strike's phase and move


class FightLog:
    def __init__(self) -> None:
        self._changes: defaultdict[int, deque[tuple[int, tuple[object, ...]]]]
        self._changes = defaultdict(lambda: deque(maxlen=KEPT_CHANGES))

    def note(self, world: World) -> None:
        """After each tick. A change is noted with the tick that shows it, as events are."""
        ran, ready = world.tick - 1, StrikePhase.READY
        for bike, strike, guard, stability, stagger in world.query(Strike, Guard, Stability, Stagger):
            stance = (
                None if strike.phase is ready else (strike.phase, strike.move),
                guard.up,
                guard.up and ran <= guard.parry_until_tick,
                ran < stability.grace_until_tick,
                ran < stagger.until_tick,
                ran < stagger.reeling_until_tick,
            )
            changes = self._changes[bike]
            if not changes or changes[-1][1] != stance:
                changes.append((world.tick, stance))

    def cut(self, tick: int) -> None:
        """Forget what came after."""
        for changes in self._changes.values():
            while changes and changes[-1][0] > tick:
                changes.pop()

    def windows(self, bike: int, row: str, newest_tick: int) -> Iterator[Window]:
        """Each stretch in which one of the `ROWS` was set, and stayed the same."""
        column = ROWS.index(row)
        runs = groupby(self._changes.get(bike, ()), key=lambda change: change[1][column])
        starts = [(next(run)[0], value) for value, run in runs]
        for (first_tick, value), (end_tick, _) in pairwise([*starts, (newest_tick + 1, None)]):
            if value:
                yield Window(first_tick, end_tick, value)
