"""From the command line's RACE flags to a race."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from components.weather import USUAL
from game.base.errors import UserError
from game.commands.output.waiting import load_aloud
from game.modes.mod_mode import ModMode
from game.mods import load_ahead, offer_figures
from game.mods.catalogue import named_mod
from game.mods.judging import choose_mode
from game.race.bikes import bike_spec
from game.race.setup import RaceSetup
from game.tracks.catalogue import find_track, load_track


def race_setup(options: Namespace) -> RaceSetup:
    mods = tuple(map(named_mod, options.mod))
    with figures_of(mods):
        is_import = find_track(options.track).suffix.lower() != ".toml"  # which may be slow, and has notes
        track = (load_aloud if is_import or sys.stderr.isatty() else load_track)(options.track)
        bike_spec(options.bike)
    return RaceSetup(
        track,
        laps=options.laps,
        riders=options.riders,
        difficulty=options.difficulty,
        handling=options.handling,
        seed=secrets.randbits(32) if options.seed is None else options.seed,
        combat=not options.no_combat,
        boost=not options.no_boost,
        mods=mods,
        bike_name=options.bike,
        weather=options.weather,
        time=options.time or USUAL,
    )


def race_mode(options: Namespace, mods: Iterable[str]) -> ModMode | None:
    if options.play is None:
        if options.set:
            raise UserError("--set is for the options of a mod's mode. Name one with --play")
        return None
    wanted = {name.strip(): value.strip() for name, _, value in (each.partition("=") for each in options.set)}
    with figures_of(mods):
        return choose_mode(load_ahead(mods).modes, options.play, wanted)


def view_overrides(options: Namespace) -> dict[str, object]:
    """The settings that --quality and --size stand in for, in this run only."""
    overrides: dict[str, object] = {}
    if options.quality:
        overrides["quality"] = options.quality
    if options.size:
        overrides["fullscreen"] = False
    return overrides


@contextmanager
def figures_of(mods: Iterable[str]) -> Iterator[None]:
    """Let these mods' themes and bikes be named. A mod that failed may be why one is then not found."""
    failures = offer_figures(mods)
    try:
        yield
    except UserError as error:
        raise UserError("; so ".join([*(str(each).rstrip(".") for each in failures), str(error)])) from None
