"""The files that a mod may name: those inside it."""

from pathlib import Path

from game.base.errors import did_you_mean
from game.mods.failures import ModError


class OwnFiles:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.used: set[Path] = set()

    def find(self, name: str, beside: Path | None = None) -> Path:
        """`beside` is the file that refers to it. Letter case counts for nothing, as on Windows."""
        asker = f"{beside.name} refers to {name!r:.100}, which" if beside else f"{name!r:.100}"
        wanted = ((beside.parent if beside else self.folder) / str(name).replace("\\", "/")).resolve()
        if not wanted.is_relative_to(self.folder) or ":" in str(name):
            raise ModError(f"{asker} is outside the mod. Copy it in, and give its path from there")
        path = self.folder
        for part in wanted.relative_to(self.folder).parts:
            there = {each.name.casefold(): each for each in path.iterdir()} if path.is_dir() else {}
            path = path / part if (path / part).exists() else there.get(part.casefold(), path / part)
            if not path.exists():
                raise ModError(f"{asker} is not in {self.folder}. {did_you_mean(part, there)}")
        if not (path.is_file() and path.resolve().is_relative_to(self.folder)):
            raise ModError(f"{asker} is not a file of the mod's")
        self.used.add(path)
        return path
