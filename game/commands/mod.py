"""`rampage mod list | new | check | pack`."""

import shlex
from argparse import Namespace
from pathlib import Path

from game.base.errors import UserError
from game.base.paths import bundled
from game.base.terminal import complain, say
from game.base.writing import write_new, write_or_explain
from game.mods import available, package
from game.mods.catalogue import mods_folder, mods_in, name_of, named_mod
from game.mods.sharing import pack
from game.session.headless.mod_check import check_mod


def run(options: Namespace) -> int:
    if options.action == "new":
        return _new(options.name)
    if options.action == "pack":
        return _pack(options)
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
    if not package.NAME.fullmatch(name):
        raise UserError(package.name_fault(name))
    if taken := [mod for mod in available() if mod.name.casefold() == name.casefold()]:
        raise UserError(f"there is already a mod called {taken[0].name!r}, at {taken[0].path}")
    path = mods_folder() / f"{name}.py"
    template = (bundled("data") / "mods" / "_template.py").read_text(encoding="utf-8")
    if not write_new(path, template.encode()):
        raise UserError(f"{path}: already exists")
    test = mods_folder() / "_tests" / f"test_{name.replace('-', '_')}.py"
    code = (bundled("data") / "mods" / "_template_test.py").read_text(encoding="utf-8")
    write_new(test, code.replace("_template.py", path.name).encode())  # unless the user has one
    say(f"Wrote {path}, and {test}")
    say(f"Ride with it, and save the file to reload it:  rampage race blackpine --mod {name}")
    say(f"Test it:                                       rampage mod check {name}")
    say(f"Run its own tests, with pytest installed:      python -m pytest {shlex.quote(str(test))}")
    return 0


def _pack(options: Namespace) -> int:
    manifest, content = pack(named_mod(options.mod), options.version)
    output = options.output or Path(f"{manifest.name}{package.SUFFIX}")
    if output.suffix.lower() != package.SUFFIX:
        raise UserError(f"{output}: a mod's package ends in {package.SUFFIX}")
    if output.is_file() and output.stat().st_size and not package.is_ours(output):
        raise UserError(f"{output}: there is a file here that is not a mod's package. Choose another name")
    write_or_explain(output, content)
    say(f"Wrote {output}: {manifest.name} {manifest.version}, {len(content) / 1000:,.0f} kB")
    say("Whoever gets it can drop it on the game's window, or name it with --mod.")
    return 0


def _check(options: Namespace) -> int:
    for passed, finding in check_mod(named_mod(options.mod), options.track, options.laps, options.riders):
        if not passed:
            complain(finding)
            return 1
        say(f"ok  {finding}")
    return 0
