"""Which mods there are. Nothing here runs a mod's code."""

import ast
import hashlib
import os
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.base.errors import UserError, did_you_mean
from game.base.files import MAX_FILE_MB, read_text
from game.base.paths import bundled, user_folder
from game.base.words import printable
from game.mods import package
from game.mods.package import ENTRY_FILES, MAX_FILES

MAX_CODE_MB, LONGEST_SUMMARY = 2, 100


@dataclass(frozen=True, slots=True)
class ModInfo:
    name: str
    summary: str  # the first line of its docstring
    path: Path  # its file, its folder or its package
    bundled: bool


def mods_folder() -> Path:
    return user_folder() / "mods"


def available() -> list[ModInfo]:
    """The bundled mods and then the user's. One of the user's cannot take a bundled one's name."""
    return [
        ModInfo(name_of(path), summary_of(path), path, is_bundled(name)) for name, path in _by_name().items()
    ]


def is_bundled(mod: str) -> bool:
    """Whether a name is that of a mod that is part of the game. Only those may a replay or an event load."""
    return mod.casefold() in mods_in(bundled("data") / "mods")


def find(mod: str) -> Path:
    """The file or folder that a name or a path stands for. A package's is where it is unpacked."""
    path = _source(mod)
    return package.unpacked(path) if _is_package(path) else path


def named_mod(word: str) -> str:
    """A mod's name, or its full path. Unlike in a profile or a replay, a bare word may be a folder here."""
    is_known = word.casefold() in (mod.name.casefold() for mod in available())
    if is_known:
        return name_of(find(word))
    is_here = bool(word) and Path(word).name == word and entry_file(Path(word)) is not None
    return str(find(f"./{word}" if is_here else word))


def _is_package(path: Path) -> bool:
    return path.suffix.lower() == package.SUFFIX and os.path.isfile(path)  # noqa: PTH113 (it never raises)


def _source(mod: str) -> Path:
    """A bare name is never looked for as a path."""
    path = Path(mod)
    if path.name == mod and path.suffix.lower() not in (".py", package.SUFFIX):
        known = _by_name()
        if mod.casefold() not in known:
            raise UserError(f"there is no mod called {mod!r}. {did_you_mean(mod, known)}")
        return known[mod.casefold()]
    try:
        path = path.resolve(strict=True)
    except (OSError, ValueError, RuntimeError):
        raise UserError(f"{path}: no such file or folder") from None
    if path.name in ENTRY_FILES and _stands_for_folder(path):
        path = path.parent
    if entry_file(path) is None and not _is_package(path):
        raise UserError(f"{path}: not a mod, which is a .py file, a .zip, or a folder with a mod.py in it")
    return path


def _stands_for_folder(path: Path) -> bool:
    """A lone mod.py in a home or download folder is a mod by itself: its neighbours are not its data."""
    if path.name == "__init__.py" or path.parent.parent == mods_folder().resolve():
        return True
    return path.with_name(package.MANIFEST).is_file() or bool(
        re.search(r"^\s*from\s+\.", read_text(path), re.MULTILINE)
    )


def name_of(path: Path) -> str:
    if _is_package(path):
        with suppress(UserError):  # loading it says why
            return package.manifest_of(path).name
    return path.stem if path.suffix.lower() in (".py", package.SUFFIX) else path.name


def entry_file(path: Path) -> Path | None:
    choices = [path] if path.suffix.lower() == ".py" else [path / name for name in ENTRY_FILES]
    return next((each for each in choices if os.path.isfile(each)), None)  # noqa: PTH113 (it never raises)


def mods_in(folder: Path) -> dict[str, Path]:
    """By name, in lower case."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_")))
    except OSError:
        return {}
    return {name_of(path).casefold(): path for path in paths if entry_file(path) or _is_package(path)}


def files_of(path: Path) -> list[Path]:
    """All that a mod is made of: not hidden files, editors' backups or Python's caches."""
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__pycache__")))
        kept = (name for name in names if not name.startswith((".", "#")) and not name.endswith("~"))
        files += [Path(folder, name) for name in sorted(kept)]
        if len(files) > MAX_FILES:
            raise UserError(f"{path}: more than the limit of {MAX_FILES} files")
    return files


def content_hash(path: Path) -> str:
    """The same wherever the mod is kept, and whichever line ends a checkout gave it."""
    digest, room = hashlib.sha256(), MAX_FILE_MB * 2**20
    for file in filter(Path.is_file, files_of(path)):
        room -= file.stat().st_size
        if room < 0:
            raise UserError(f"{path}: larger than the limit of {MAX_FILE_MB} MB")
        name = "" if file == path else file.relative_to(path).as_posix()
        digest.update(os.fsencode(name) + hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest())
    return digest.hexdigest()[:16]


def parse(file: Path) -> ast.Module:
    if file.stat().st_size > MAX_CODE_MB * 2**20:
        raise UserError(f"{file}: larger than the limit of {MAX_CODE_MB} MB for code")
    return ast.parse(read_text(file), str(file))


def _by_name() -> dict[str, Path]:
    own = mods_in(bundled("data") / "mods")
    return own | {name: path for name, path in mods_in(mods_folder()).items() if name not in own}


def summary_of(path: Path) -> str:
    try:
        if _is_package(path):
            manifest = package.manifest_of(path)
            version = f" Version {manifest.version}." * bool(manifest.version)
            return printable(manifest.description[:LONGEST_SUMMARY] + version).strip()
        with warnings.catch_warnings(action="ignore"):
            line = (ast.get_docstring(parse(entry_file(path) or path)) or "").partition("\n")[0]
    except (UserError, OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return "It cannot be read. Switch it on to see why."
    return "".join(filter(str.isprintable, line))[:LONGEST_SUMMARY]
