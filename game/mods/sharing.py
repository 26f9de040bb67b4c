"""Making a package of a mod, and taking one in."""

from pathlib import Path

import msgspec

from game.base.errors import UserError
from game.base.files import read_bytes
from game.base.writing import write_or_explain
from game.mods import package
from game.mods.catalogue import available, entry_file, files_of, find, mods_folder, name_of, summary_of
from game.mods.loader import API_VERSION
from game.mods.mod import Mod
from game.mods.modset import offer_figures
from game.mods.package import MANIFEST, Manifest
from game.tracks.catalogue import load_track

FIRST_VERSION = "1.0"


def pack(wanted: str, version: str | None) -> tuple[Manifest, bytes]:
    """A mod that is one file is packed with the files that it reads as it loads."""
    import tomli_w

    if version and len(version) > package.LONGEST_VERSION:
        raise UserError(f"--version: it has more than the limit of {package.LONGEST_VERSION} letters")
    mod = Mod(name_of(path := find(wanted)), path)
    mod.load()
    if mod.failure is not None:
        raise UserError(str(mod.failure))
    if path.name in package.ENTRY_FILES:
        raise UserError(f"{path}: name its folder, to pack all of that, or rename it to pack it alone")
    offer_figures([*mod.added.needs, str(path)])
    for track in mod.added.tracks:
        load_track(str(track))  # so that nobody is sent one that does not build
    if path.is_dir():
        files = {
            file.relative_to(path).as_posix(): read_bytes(file)
            for file in files_of(path)
            if not _is_a_package(file)
        }
    else:
        files = {
            file.relative_to(path.parent.resolve()).as_posix(): read_bytes(file) for file in mod.added.files
        }
        files["mod.py"] = read_bytes(entry_file(path) or path)
    own = package.manifest_in(path)
    manifest = Manifest(
        name=own.name or mod.name,
        version=version or str(own.version) or FIRST_VERSION,
        description=own.description or summary_of(path),
        needs_api=own.needs_api if MANIFEST in files else API_VERSION,
        needs=own.needs,
    )
    if not package.NAME.fullmatch(manifest.name):
        raise UserError(f"{path}: {package.name_fault(manifest.name)}")
    files[MANIFEST] = tomli_w.dumps(msgspec.to_builtins(manifest)).encode()
    return manifest, package.packed(files)


def _is_a_package(file: Path) -> bool:
    """One that was made in the mod's own folder."""
    return file.suffix.lower() == package.SUFFIX and package.is_ours(file)


def place_for(dropped: Path) -> tuple[Manifest, Path]:
    """Where a package would be kept. Only another package of that name may be there already."""
    manifest = package.manifest_of(dropped)
    package.unpacked(dropped)  # which checks every file
    for mod in available():
        if mod.name.casefold() == manifest.name.casefold():
            if mod.bundled or mod.path.suffix.lower() != package.SUFFIX:
                raise UserError(f"{dropped}: there is already a mod called {mod.name!r}, at {mod.path}")
            return manifest, mod.path
    place = mods_folder() / f"{manifest.name}{package.SUFFIX}"
    if place.exists():
        raise UserError(f"{dropped}: {place} is in its way, and is another mod")
    return manifest, place


def install(dropped: Path, place: Path) -> None:
    write_or_explain(place, read_bytes(dropped))
