"""The `rampage` command."""

import argparse
import importlib
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from components.rival_rules import RivalRules
from components.view import ViewRules
from game import tuning
from game.commands.replay_flags import add_replay_flags
from game.commands.track_flags import add_track_flags
from game.errors import UserError, did_you_mean
from game.limits import MAX_LAPS, MAX_PLAYERS, MAX_RIDERS
from game.saves.error_log import report_error

MAX_SHOT_S, SHOT_SIZE = 3600, (1280, 720)
SIZE_RANGE = (64, 8192)


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line. Flags cannot be shortened, so that adding one never breaks a script."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        if wrong := re.match(r"argument (\S+): invalid choice: '(.*)' \(choose from (.*)\)", message):
            hint = did_you_mean(wrong[2], wrong[3].replace("'", "").split(", "))
            message = f"{wrong[1]} cannot be {wrong[2]!r}. {hint}"
        raise UserError(f"{message.removeprefix('argument ').rstrip('.')} (see `{self.prog} --help`)")


def main(arguments: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    words = sys.argv[1:] if arguments is None else arguments
    try:
        options = parse(words) if words else argparse.Namespace(command="play")
        # Imported late, so that `sim` never loads the graphics libraries.
        status: int = importlib.import_module(f"game.commands.{options.command}").run(options)
        sys.stdout.flush()
    except UserError as error:
        print(f"rampage: {error}", file=sys.stderr)
        return error.status
    except BrokenPipeError:
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # or Python complains again as it exits
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        print(f"rampage: {report_error(error)}", file=sys.stderr)
        return 1
    return status


def parse(words: Sequence[str]) -> argparse.Namespace:
    parser = Parser(
        prog="rampage",
        description="A motorcycle combat racer. With no command, it opens at its title screen.",
    )
    parser.add_argument("--version", action="version", version=f"rampage {version('rampage-moto')}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    race = _race_command(commands, "race", "go straight to the grid", seed=None)
    _add_view_flags(race, size=None)
    race.add_argument("--autopilot", action="store_true", help="let a rival ride for you")
    race.add_argument("--no-brake-assist", action="store_true", help="do all your own braking")
    race.add_argument("--resume", action="store_true", help="carry on a stage from your last checkpoint")
    race.add_argument("--no-shake", action="store_true", help="hits and rough ground do not shake the camera")
    race.add_argument("--no-roll", action="store_true", help="the horizon stays level")
    race.add_argument("--no-blur", action="store_true", help="no speed blur or speed lines")
    race.add_argument("--no-zoom", action="store_true", help="the view does not widen with speed")

    sim = _race_command(commands, "sim", "run an all-rival race with no window, as fast as it goes", seed=0)
    sim.add_argument("--json", action="store_true", help="print the results as one JSON object")
    sim.add_argument(
        "--telemetry", type=Path, metavar="FILE", help="write JSON Lines, a row per rider every 0.1 s"
    )

    shot = _race_command(commands, "shot", "save a picture of a race; needs no display", seed=0)
    _add_view_flags(shot, SHOT_SIZE)
    shot.add_argument(
        "--at",
        type=_number(float, 0, MAX_SHOT_S),
        required=True,
        metavar="SECONDS",
        help="from the start of the countdown",
    )
    shot.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.png")
    shot.add_argument(
        "--camera", type=str.lower, choices=list(tuning.load("view", ViewRules).cameras), default="chase"
    )

    _add_bench_flags(_race_command(commands, "bench", "time a race on autopilot", seed=0, track="blackpine"))
    add_replay_flags(commands, sim, shot)
    add_track_flags(commands.add_parser("track", help="work with tracks"))
    _add_mod_flags(commands.add_parser("mod", help="list, start and check mods"))

    options, unknown = parser.parse_known_args(words)
    if unknown:
        command = commands.choices[options.command]
        flags = re.findall(r"--[\w-]+", command.format_usage())
        hint = f". {did_you_mean(unknown[0], flags)}" if flags and unknown[0].startswith("-") else ""
        command.error(f"did not expect {unknown[0]!r}{hint}")
    return options


def _race_command(
    commands: Any, name: str, summary: str, seed: int | None, track: str | None = None
) -> Parser:
    command: Parser = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
    difficulties = list(tuning.load("rivals", RivalRules).difficulties)
    command.add_argument(
        "track",
        nargs="?" if track else None,
        default=track,
        metavar="TRACK",
        help="a bundled name, a .toml track, or a .csv, .gpx or .geojson road",
    )
    _add_size_flags(command)
    command.add_argument(
        "--difficulty", type=str.lower, choices=difficulties, default="normal", help="default normal"
    )
    command.add_argument(
        "--handling",
        type=str.lower,
        choices=tuning.names("handling"),
        default="arcade",
        help="default arcade",
    )
    command.add_argument(
        "--seed", type=int, default=seed, metavar="N", help=f"default {'random' if seed is None else seed}"
    )
    command.add_argument("--no-combat", action="store_true", help="no kicks")
    command.add_argument("--no-boost", action="store_true", help="no boost")
    command.add_argument(
        "--mod", action="append", default=[], metavar="FILE|NAME", help="switch on a mod; may be repeated"
    )
    command.add_argument(
        "--bike",
        type=str.lower,
        default="stock",
        metavar="NAME",
        help="what everyone rides: stock (default), wasp, bison or marlin; wasp+e2g0b1 has upgrades",
    )
    return command


def _add_bench_flags(bench: Parser) -> None:
    _add_view_flags(bench, SHOT_SIZE)
    seconds, players, ticks = _number(float, 0, MAX_SHOT_S), _number(int, 1, MAX_PLAYERS), _number(int, 1, 15)
    bench.add_argument("--seconds", type=seconds, default=30.0, metavar="N", help="of racing; default 30")
    bench.add_argument("--players", type=players, default=1, metavar="N", help="split the screen; default 1")
    bench.add_argument("--ticks-per-frame", type=ticks, metavar="N", help="default: keep to the clock")
    bench.add_argument("--json", action="store_true", help="print the figures as one JSON object")


def _add_mod_flags(mod: Parser) -> None:
    actions = mod.add_subparsers(dest="action", metavar="ACTION", required=True)
    actions.add_parser("list", help="list the bundled mods and yours")
    new = actions.add_parser("new", help="write a small working mod into your mods folder")
    new.add_argument("name", metavar="NAME")
    check = actions.add_parser("check", help="run a short race with a mod, and the rewind test")
    check.add_argument("mod", metavar="FILE|NAME")
    check.add_argument("--track", metavar="TRACK", help="default: a short circuit")
    _add_size_flags(check)


def _add_size_flags(command: Parser) -> None:
    command.add_argument("--laps", type=_number(int, 1, MAX_LAPS), default=2, metavar="N", help="default 2")
    command.add_argument(
        "--riders", type=_number(int, 1, MAX_RIDERS), default=8, metavar="N", help="default 8"
    )


def _add_view_flags(command: Parser, size: tuple[int, int] | None) -> None:
    qualities = list(tuning.load("view", ViewRules).qualities)
    command.add_argument(
        "--quality", type=str.lower, choices=qualities, help="default: to suit the graphics card"
    )
    usual = ": as in the options" if size is None else f" {size[0]}x{size[1]}"
    command.add_argument("--size", type=_size, default=size, metavar="WxH", help=f"default{usual}")


def _number(kind: type[int] | type[float], least: int, most: int) -> Callable[[str], float]:
    def convert(word: str) -> float:
        try:
            if least <= kind(word) <= most:
                return kind(word)
        except ValueError:
            pass
        what = "whole number" if kind is int else "number"
        raise argparse.ArgumentTypeError(f"{word!r} is not a {what} from {least} to {most}")

    return convert


def _size(word: str) -> tuple[int, int]:
    least, most = SIZE_RANGE
    match = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", word)
    if not match or not all(least <= int(side) <= most for side in match.groups()):
        raise argparse.ArgumentTypeError(
            f"{word!r} is not a size such as 1280x720, with sides from {least} to {most}"
        )
    return int(match[1]), int(match[2])
