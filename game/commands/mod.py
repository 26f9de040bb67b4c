"""`rampage mod list | new | check`."""

import re
from argparse import Namespace

from game.base.errors import UserError
from game.base.files import DEVICE_NAMES, write_new
from game.base.paths import bundled
from game.base.terminal import complain, say
from game.commands.arguments.race_options import named_mod
from game.mods import available
from game.mods.catalogue import mods_folder, mods_in, name_of
from game.session.headless.mod_check import check_mod

LONGEST_NAME = 40


def run(options: Namespace) -> int:
    if options.action == "new":
        return _new(options.name)
    return _list() if options.action == "list" else _check(options)


def _list() -> int:
    mods = available()
    width = max(len(mod.name) for mod in mods)
    for mod in mods:
        say(f"{mod.name:<{width}}  {'bundled' if mod.bundled else 'yours':<7}  {mod.summary}")
    for path in mods_in(mods_folder()).values():
        if path not in (mod.path for mod in mods):
            say(f"{path} is left out: a bundled mod is called {name_of(path)!r}. Rename it.")
    say(f"\nYour mods go in {mods_folder()}\nA mod is ordinary code, and runs with your rights.")
    return 0


def _new(name: str) -> int:
    name = name.removesuffix(".py")
    if not re.fullmatch(rf"(?!({DEVICE_NAMES})$)[^\W_][\w-]{{0,{LONGEST_NAME - 1}}}", name, re.IGNORECASE):
        raise UserError(f"{name!r} cannot be a mod's name. Use up to {LONGEST_NAME} letters, digits, - and _")
    if taken := [mod for mod in available() if mod.name.casefold() == name.casefold()]:
        raise UserError(f"there is already a mod called {taken[0].name!r}, at {taken[0].path}")
    path = mods_folder() / f"{name}.py"
    template = (bundled("data") / "mods" / "_template.py").read_text(encoding="utf-8")
    if not write_new(path, template.encode()):
        raise UserError(f"{path}: already exists")
    say(f"Wrote {path}")
    say(f"Ride with it, and save the file to reload it:  rampage race blackpine --mod {name}")
    say(f"Test it:                                       rampage mod check {name}")
    return 0


def _check(options: Namespace) -> int:
    for passed, finding in check_mod(named_mod(options.mod), options.track, options.laps, options.riders):
        if not passed:
            complain(finding)
            return 1
        say(f"ok  {finding}")
    return 0
