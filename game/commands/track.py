"""`rampage track list`, `check`, `import` and `generate`."""

import os
import re
import shlex
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from game.base import tuning
from game.base.errors import UserError
from game.base.progress import part_of
from game.base.terminal import complain, say
from game.base.words import counted, printable
from game.base.writing import check_replaceable, write_new, write_or_explain
from game.commands.arguments.parser import png_file
from game.commands.arguments.race_options import figures_of
from game.commands.output.waiting import shown_progress
from game.mods.catalogue import named_mod
from game.session.headless.track_check import CheckRide, ride_to_check
from game.tracks.adopting import as_track_file
from game.tracks.catalogue import find_track, load_with_report, preview_of, with_plan
from game.tracks.formats.toml_file import read_toml
from game.tracks.generator.roads import Wish, generated_text
from game.tracks.layout.centreline import trace
from game.tracks.maps.wanted import Wanted
from game.tracks.plan import Building, Plan
from game.tracks.roads.figures import ImportOptions
from game.tracks.sources import check_sources, namesake, surroundings_of
from game.tracks.user_tracks import new_track_path, user_track_files

LISTED_MISHAPS = 6
TRACK_START = rb"(?is).*(p\0?o\0?i\0?n\0?t\0?s\0?[\s\0\"']*[=\]]|# Imported road )"  # in UTF-16 too


def run(options: Namespace) -> int:
    if options.action in ("import", "generate"):
        return _import(options) if options.action == "import" else _generate(options)
    with figures_of(map(named_mod, options.mod)):
        return _list() if options.action == "list" else _check(options)


def _list() -> int:
    paths = [
        *map(find_track, tuning.names("tracks")),
        *user_track_files(),
        *map(find_track, tuning.names("mod tracks")),
    ]
    # One that is hidden by another of the same name needs its whole path.
    names = [path.stem if find_track(path.stem) == path else str(path) for path in paths]
    width = max(12, *(len(name) + 2 for name in names if len(name) < 30))
    for name, path in zip(names, paths, strict=True):
        try:
            say(f"{f'{printable(name)} ':<{width}}{with_plan(path, _summary)}")
        except UserError as error:
            complain(error)
    return 0


def _summary(plan: Plan) -> str:
    line = trace(plan, tuning.load("building", Building))
    climb_m = line.height.max() - line.height.min()
    kind = "circuit" if plan.closed else "stage"
    return f"{kind:<9}{line.length_m:>6,.0f} m long{climb_m:>6.0f} m high   {plan.name}"


def _check(options: Namespace) -> int:
    from game.commands.output.track_picture import track_picture  # only this action needs pygame

    with shown_progress() as progress:
        track, notes = load_with_report(options.track, progress, options.reverse)
        ride = ride_to_check(track, progress)
    _print_report(track.name, track.ribbon.closed, track.ribbon.length_m, notes)
    say(_verdict(ride))
    output = options.output or png_file(f"{track.id}-check.png")
    write_or_explain(output, track_picture(track, ride))
    say(f"Its map, height and speed are in {output}")
    return 1 if ride.time_s is None else 0


def _verdict(ride: CheckRide) -> str:
    places = ", ".join(f"{at_m:,.0f} m" for at_m in ride.mishaps_m[:LISTED_MISHAPS])
    mishaps = f" It came off {counted(len(ride.mishaps_m), 'time')}: at {places}." if places else ""
    if ride.time_s is None:
        return f"A rival could not finish it, and was stuck near {ride.reached_m:,.0f} m.{mishaps}"
    return f"A rival finished it in {ride.time_s:.1f} s{'' if places else ', cleanly'}.{mishaps}"


def _import(options: Namespace) -> int:
    if options.file is None and len(options.heights) < 2:
        raise UserError("name the file to import: `rampage track import FILE`")
    source = options.file or options.heights.pop()  # `--heights` swallows a FILE that comes after it
    chosen = ImportOptions(
        *(options.name, options.theme, options.width, options.kind, options.direction),
        *(options.line, options.part, options.scale),
    )
    chosen = replace(chosen, map=options.map, road=options.road, heights=tuple(options.heights))
    narrowest, widest = tuning.load("building", Building).width_m
    if options.width is not None and not narrowest <= options.width <= widest:
        raise UserError(f"--width must be {narrowest:g} to {widest:g} m, not {options.width:g}")
    with shown_progress() as progress:
        check_sources(source, chosen, progress)
        output = options.output or new_track_path(namesake(source, chosen))
        _check_output(output, options.force)
        text, imported = as_track_file(source, chosen, part_of(progress, 0.0, 0.9))
        wanted = None if chosen.map else surroundings_of(source, chosen, part_of(progress, 0.9, 1.0))
    _write(options, output, text, imported.plan, imported.notes)
    if wanted is not None:
        _offer_map(wanted, bool(chosen.heights))
    return 0


def _offer_map(wanted: Wanted, has_heights: bool) -> None:
    say("For its real streets and buildings, save this map, and import it again with --map FILE --force:")
    say(f"  {wanted.link}")
    if wanted.warning:
        say(f"  {wanted.warning}")
    if not has_heights:
        say(f"For its real hills, add --heights with its SRTM tiles: {wanted.tiles_in_words}")


def _generate(options: Namespace) -> int:
    text = generated_text(Wish(options.seed, options.kind, options.theme, options.length))
    output = options.output or new_track_path(Path(f"road-{options.seed}.toml"))
    _check_output(output, options.force)
    return _write(options, output, text, read_toml(output, text, tuning.load("building", Building))[0], [])


def _check_output(output: Path, force: bool) -> None:
    if output.suffix.lower() != ".toml":
        raise UserError(f"{output}: a track file's name must end in .toml")
    check_replaceable(output, "track", TRACK_START)
    if not force and os.path.lexists(output):
        raise _is_there(output)


def _is_there(output: Path) -> UserError:
    return UserError(f"{output}: already exists. Replace it with --force, or name another file with -o")


def _write(options: Namespace, output: Path, text: str, plan: Plan, notes: list[str]) -> int:
    if options.force:
        write_or_explain(output, text.encode())
    elif not write_new(output, text.encode()):
        raise _is_there(output)
    made = preview_of(output.stem, plan)
    _print_report(made.name, made.closed, made.length_m, notes)
    say(f"Wrote {output}. Ride it with: rampage race {as_typed(str(options.output or output.stem))}")
    return 0


def as_typed(word: str, windows: bool = sys.platform == "win32") -> str:
    """Quoted for the user's shell. Windows' Command Prompt knows only double quotes."""
    if not windows:
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'


def _print_report(name: str, closed: bool, length_m: float, notes: list[str]) -> None:
    say(f"{name}: a {'circuit' if closed else 'stage'} of {length_m:,.0f} m")
    for note in notes:
        say(f"  {note}.")
