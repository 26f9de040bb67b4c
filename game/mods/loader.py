"""Running a mod's file, afresh for each race, so that nothing in it survives a restart."""

import ast
import importlib
import re
import sys
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from game.mods.additions import Registration
from game.mods.catalogue import entry_file, parse
from game.mods.failures import ModError
from game.mods.hooks import check_function
from game.mods.package import manifest_in
from game.mods.registration import App, close
from systems.values import forget_kinds

API_VERSION = 2
TRACKS_FOLDER = "tracks"


def module_name(mod: str) -> str:
    """Snapshots know a mod's components by this, so it depends on nothing but the mod's name."""
    return "rampage_mod_" + re.sub(r"\W", lambda odd: f"_{ord(odd[0]):x}_", mod)


def modules_of(mod: str) -> dict[str, ModuleType]:
    """Its main file, and any others of its own that it has imported."""
    package = module_name(mod)
    return {name: each for name, each in list(sys.modules.items()) if name.partition(".")[0] == package}


def load(name: str, path: Path) -> Registration:
    """Raises whatever the mod does."""
    file = entry_file(path) or path
    tree = parse(file)
    manifest = manifest_in(path)
    _check_version(max(required_api(tree), manifest.needs_api))
    module = ModuleType(module_name(name))
    module.__file__ = str(file)
    if path.is_dir():
        module.__path__, module.__package__ = [str(path)], module.__name__
        importlib.invalidate_caches()
    for stale in modules_of(name):
        del sys.modules[stale]
    forget_kinds()
    sys.modules[module.__name__] = module
    app = App(name, file.parent)
    # Python tells a stale cache by size and whole seconds, and so would miss a quick edit.
    was_caching, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        exec(compile(tree, str(file), "exec", dont_inherit=True), vars(module))
        register = vars(module).get("register")
        if not callable(register):
            raise ModError("it has no `def register(app):`")
        check_function(register, "register", "app")
        register(app)
    finally:
        sys.dont_write_bytecode = was_caching
    tracks = sorted((path / TRACKS_FOLDER).glob("*.toml")) if path.is_dir() else []
    return replace(close(app), needs=manifest.needs, tracks=tracks)


def required_api(tree: ast.Module) -> int:
    """Read without running it, because a mod for a later API would fail on some import."""
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name("REQUIRES_API")], ast.Constant(int(needed))) | ast.AnnAssign(
                ast.Name("REQUIRES_API"), _, ast.Constant(int(needed))
            ):
                return needed
    return 1


def _check_version(needed: int) -> None:
    if needed > API_VERSION:
        raise ModError(f"it needs version {needed} of game.api, and this Rampage has version {API_VERSION}")
