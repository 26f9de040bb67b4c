"""A mod as a zip file. It is unpacked into the cache, and is a folder mod from then on."""

import hashlib
import re
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Annotated

from msgspec import Meta, Struct

from game.base.errors import UserError
from game.base.files import FORMAT, MAX_FILE_MB, as_text, check_format, decode, parse_toml, read_bytes
from game.base.paths import user_folder
from game.base.writing import DEVICE_NAMES, explaining_write_errors

SUFFIX, MANIFEST = ".zip", "rampage-mod.toml"
ENTRY_FILES = ("mod.py", "__init__.py")  # a folder's
MAX_FILES, MAX_DEPTH, LONGEST_NAME, KEPT_UNPACKED = 2000, 16, 40, 40
LONGEST_VERSION = 20
NAME = re.compile(rf"(?!({DEVICE_NAMES})$)[^\W_][\w-]{{0,{LONGEST_NAME - 1}}}", re.IGNORECASE)
UNSAFE_PART = re.compile(rf'\.\.|({DEVICE_NAMES})(\..*)?|.*[\x00-\x1f<>:"|?*].*', re.IGNORECASE | re.DOTALL)
PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # others unpack without a limit
EPOCH = (1980, 1, 1, 0, 0, 0)  # so that the same files always make the same zip


class Manifest(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    name: str = ""
    version: Annotated[str, Meta(max_length=LONGEST_VERSION)] | float = ""
    description: Annotated[str, Meta(max_length=500)] = ""
    needs_api: int = 1
    needs: Annotated[tuple[str, ...], Meta(max_length=50)] = ()  # other mods


def manifest_in(mod: Path) -> Manifest:
    """A folder's. Having none is no fault."""
    return _manifest(mod / MANIFEST, read_bytes(mod / MANIFEST)) if (mod / MANIFEST).is_file() else Manifest()


def manifest_of(package: Path) -> Manifest:
    """It always has a name: the file's, if it gives none."""
    with _opened(package) as (archive, members):
        if MANIFEST not in members:
            found = Manifest()
        else:
            found = _manifest(package / MANIFEST, archive.read(members[MANIFEST]))
    name = found.name or re.sub(r"[^\w-]+", "-", package.stem).strip("-_")[:LONGEST_NAME]
    if not NAME.fullmatch(name):
        raise UserError(f"{package}: {name_fault(name)}")
    return Manifest(found.format, name, str(found.version), found.description, found.needs_api, found.needs)


def is_ours(file: Path) -> bool:
    """Whether `mod pack` made it."""
    with suppress(UserError), _opened(file) as (_, members):
        return MANIFEST in members
    return False


def name_fault(name: str) -> str:
    return f"{name[:60]!r} cannot be a mod's name. Use up to {LONGEST_NAME} letters, digits, - and _"


def unpacked(package: Path) -> Path:
    """The folder that holds its files. Nothing in it is run."""
    name, shelf = manifest_of(package).name, user_folder() / "cache" / "mods"
    home = shelf / hashlib.sha256(read_bytes(package)).hexdigest()[:16]
    with explaining_write_errors(shelf):
        if not (home / name).is_dir():
            home.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=home) as scratch, _opened(package) as (archive, members):
                for within, member in members.items():
                    (file := Path(scratch, name, within)).parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(archive.read(member))
                with suppress(OSError):  # another copy of the game was first
                    Path(scratch, name).rename(home / name)
            for old in sorted(shelf.iterdir(), key=lambda each: each.stat().st_mtime)[:-KEPT_UNPACKED]:
                shutil.rmtree(old, ignore_errors=True)
    return home / name


def packed(files: Mapping[str, bytes]) -> bytes:
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name, EPOCH), files[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _manifest(path: Path, raw: bytes) -> Manifest:
    document = parse_toml(path, text := as_text(path, raw))
    check_format(path, document)
    return decode(path, document, Manifest, text)


@contextmanager
def _opened(package: Path) -> Iterator[tuple[zipfile.ZipFile, dict[str, zipfile.ZipInfo]]]:
    """With its files, by their paths within the mod."""
    raw = read_bytes(package)
    if raw.count(b"PK\x01\x02") > 3 * MAX_FILES:  # with their folders, and what macOS adds
        raise UserError(f"{package}: it holds more than the limit of {MAX_FILES:,} files")
    try:
        with zipfile.ZipFile(BytesIO(raw)) as archive:
            yield archive, _members(package, archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        raise UserError(f"{package}: not a valid zip file, or cut short: {error}") from None


def _members(package: Path, archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    paths = {}
    for member in archive.infolist():
        path = PurePosixPath(member.filename.replace("\\", "/"))
        if fault := _fault(path, member):
            raise UserError(f"{package}: {member.filename[:100]!r} {fault}")
        is_litter = any(part.startswith((".", "__MACOSX", "__pycache__")) for part in path.parts)
        if path.parts and not (member.filename.endswith(("/", "\\")) or is_litter):
            paths[path] = member
    if len(paths) > MAX_FILES:
        raise UserError(f"{package}: it holds more than the limit of {MAX_FILES:,} files")
    if sum(member.file_size for member in paths.values()) > MAX_FILE_MB * 2**20:
        raise UserError(f"{package}: unpacked, it is larger than the limit of {MAX_FILE_MB} MB")
    folded = {str(path).casefold() for path in paths}
    if len(folded) < len(paths) or folded & {str(each).casefold() for path in paths for each in path.parents}:
        raise UserError(f"{package}: two of the things in it have the same name")
    # Zipping a folder puts everything one level down.
    is_wrapped = len({path.parts[0] for path in paths}) == 1 and all(len(path.parts) > 1 for path in paths)
    members = {"/".join(path.parts[is_wrapped:]): member for path, member in paths.items()}
    if not members.keys() & ENTRY_FILES:
        scripts = [name for name in members if "/" not in name and name.lower().endswith(".py")]
        if len(scripts) != 1:
            raise UserError(f"{package}: not a mod: there is no mod.py at its top")
        members["mod.py"] = members.pop(scripts[0])
    return members


def _fault(path: PurePosixPath, member: zipfile.ZipInfo) -> str | None:
    if path.is_absolute() or any(UNSAFE_PART.fullmatch(part) for part in path.parts):
        return "would be outside the mod, or is no safe name for a file"
    if stat.S_ISLNK(member.external_attr >> 16):
        return "is a link, which could lead outside the mod"
    if len(path.parts) > MAX_DEPTH:
        return f"is more than the limit of {MAX_DEPTH} folders deep"
    if member.compress_type not in PACKINGS:
        return "is not packed with Deflate"
    return None
