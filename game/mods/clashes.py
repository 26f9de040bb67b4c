"""What two mods both lay claim to. The race goes on, and their user is told."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from game.mods.guard import scenery_models
from game.mods.mod import Mod

SHARED_NAMES = ("models", "sounds", "weapons", "actions", "modes")


def clashes_among(mods: Sequence[Mod]) -> Iterator[str]:
    for mod in mods:
        for name in sorted(mod.added.models.keys() & scenery_models() if mod.added.models else ()):
            yield f"mod {mod.name} has a model called {name!r}, as the game has. The mod's is used"
    for first, second in combinations(mods, 2):
        both = f"mods {first.name} and {second.name} both"
        for table in SHARED_NAMES:
            for name in sorted(getattr(first.added, table).keys() & getattr(second.added, table).keys()):
                yield f"{both} add the {table[:-1]} {name!r}. That of {second.name} is used"
        for name in sorted(first.added.records.keys() & second.added.records.keys()):
            yield f"{both} add {name}. That of {second.name} is used"
        for one in first.added.systems:
            for other in second.added.systems:
                is_same = one.replaces == other.replaces and one.phase == other.phase
                if one.replaces is not None and is_same and (one.system or other.system):
                    yield f"{both} replace the system {one.replaces!r}. Whatever each puts there runs"
