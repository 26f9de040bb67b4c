"""Every command's flags. They are apart from the commands' work, which is slow to import."""

from argparse import SUPPRESS
from importlib.metadata import version
from pathlib import Path

from components.rival_rules import RivalRules
from components.view import ViewRules
from components.weather import DRY, TIMES, WEATHERS
from game.base import tuning
from game.base.limits import MAX_LAPS, MAX_PEOPLE, MAX_PLAYERS, MAX_RIDERS
from game.commands.arguments.parser import Commands, Parser, number, password, png_file, size, stretch
from game.net.addresses import PORT

SECONDS = number(float, 0, 3600)
PICTURE_SIZE = 1280, 720
ROAD_KINDS = "GPX, KML, KMZ, TCX, FIT, GeoJSON or CSV"
DIRECTIONS = ("forward", "reverse", "clockwise", "anticlockwise")


def rampage_parser() -> Parser:
    parser = Parser(
        prog="rampage",
        description="A motorcycle combat racer. With no command, it opens at its title screen.",
    )
    parser.add_argument("--version", action="version", version=f"rampage {version('rampage-moto')}")
    commands = Commands(parser, "command")
    _race(commands.add("race", "go straight to the grid"))
    _sim(commands.add("sim", "run an all-rival race with no window, as fast as it goes"))
    _shot(commands.add("shot", "save a picture of a race; needs no display"))
    _bench(commands.add("bench", "time a race on autopilot"))
    _host(commands.add("host", "run a game that others can join; needs no display"))
    _join(commands.add("join", "join somebody's game"))
    _replay(commands.add("replay", "watch a replay, or open an incident in the inspector"))
    _track(Commands(commands.add("track", "list, check and import tracks"), "action"))
    _mod(Commands(commands.add("mod", "list, start, check and pack mods"), "action"))
    return parser


def _race(race: Parser) -> None:
    _add_race_flags(race, seed=None)
    _add_view_flags(race, usual_size=None)
    race.add_switch("--autopilot", "let a rival ride for you")
    race.add_switch("--no-brake-assist", "do all your own braking")
    race.add_switch("--no-closing-assist", "bring riders into reach by yourself")
    race.add_switch("--resume", "carry on a stage from your last checkpoint")
    race.add_switch("--no-shake", "hits and rough ground do not shake the camera")
    race.add_switch("--no-roll", "the horizon stays level")
    race.add_switch("--no-blur", "no speed blur or speed lines")
    race.add_switch("--no-zoom", "the view does not widen with speed")


def _sim(sim: Parser) -> None:
    _add_race_flags(sim, seed=0)
    sim.add_switch("--json", "print the results as one JSON object")
    sim.add_argument(
        "--telemetry", type=Path, metavar="FILE", help="write JSON Lines, a row per rider every 0.1 s"
    )
    sim.add_argument("--record", type=Path, metavar="FILE", help="save the race as a replay")


def _shot(shot: Parser) -> None:
    _add_race_flags(shot, seed=0)
    _add_view_flags(shot, PICTURE_SIZE)
    shot.add_argument(
        "--at", type=SECONDS, required=True, metavar="SECONDS", help="from the start of the countdown"
    )
    shot.add_argument("-o", "--output", type=png_file, required=True, metavar="FILE.png")
    shot.add_choice("--camera", tuning.load("view", ViewRules).cameras, "chase")
    shot.add_switch("--inspector", "with the inspector open")


def _bench(bench: Parser) -> None:
    _add_race_flags(bench, seed=0, track="blackpine")
    _add_view_flags(bench, PICTURE_SIZE)
    players, ticks = number(int, 1, MAX_PLAYERS), number(int, 1, 15)
    bench.add_argument("--seconds", type=SECONDS, default=30.0, metavar="N", help="of racing; default 30")
    bench.add_argument("--players", type=players, default=1, metavar="N", help="split the screen; default 1")
    bench.add_argument("--ticks-per-frame", type=ticks, metavar="N", help="default: keep to the clock")
    bench.add_switch("--json", "print the figures as one JSON object")


def _host(host: Parser) -> None:
    _add_race_flags(host, seed=None, track="")
    host.set_defaults(bike="")
    people, port = number(int, 1, MAX_PEOPLE), number(int, 0, 65535)
    host.add_argument("--bind", metavar="ADDRESS", help="default: every IPv4 address; :: adds IPv6")
    host.add_argument("--port", type=port, default=PORT, metavar="N", help=f"UDP; default {PORT}, 0 for any")
    host.add_argument("--address", metavar="ADDRESS", help="for the join code, if others see another one")
    host.add_argument("--password", type=password, default="", metavar="TEXT")
    host.add_argument("--players", type=people, metavar="N", help="start once this many have joined")
    host.add_argument("--races", type=number(int, 1, 10**6), metavar="N", help="exit after this many")
    host.add_argument("--name", default="Rampage", metavar="TEXT", help="in the local network's list")
    host.add_switch("--cup", "race the cup's three circuits, for points")
    host.add_switch("--upnp", "ask the router to forward the port")
    host.add_switch("--json", "print each race's results as one JSON object")
    host.add_argument("--record", type=Path, metavar="FILE", help="save each race as a replay")
    host.add_switch("--attached", SUPPRESS)  # started by the game's menu: see game/net/own_host.py


def _join(join: Parser) -> None:
    join.add_argument("place", metavar="CODE|ADDRESS[:PORT]")
    join.add_argument("--password", type=password, default="", metavar="TEXT")
    join.add_argument("--name", metavar="TEXT", help="default: your own, or with --headless Bot")
    _add_mod_flag(join, "a mod of yours that the host has too")
    _add_view_flags(join, usual_size=None)
    join.add_switch("--headless", "with no window: a bot rides, until the host exits")
    join.add_switch("--json", "print each race's results, and the network's figures, as one JSON object")


def _replay(replay: Parser) -> None:
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_switch("--verify", "with no window, simulate the race again and compare the two")
    _add_mod_flag(replay, "for --verify: a mod of yours that the race was run with")


def _track(actions: Commands) -> None:
    for_themes = "a mod whose theme a track uses"
    _add_mod_flag(actions.add("list", "list the bundled tracks and your own"), for_themes)

    check = actions.add("check", "build a track, have a rival ride it, and draw its map, height and speed")
    check.add_argument("track", metavar="TRACK", help="a name, a track file or a road file")
    check.add_argument("-o", "--output", type=png_file, metavar="FILE.png", help="default TRACK-check.png")
    check.add_switch("--reverse", "ride it the other way")
    _add_mod_flag(check, for_themes)

    made = actions.add("generate", "make a track file from a seed")
    made.add_argument("--seed", type=int, required=True, metavar="N")
    made.add_choice("--kind", ("circuit", "stage"), help="default: the seed's choice, as for the next two")
    made.add_choice("--theme", tuning.names("themes"))
    made.add_argument(
        "--length", type=float, metavar="KM", help="2 to 10 for a circuit, or to 30 for a stage"
    )
    made.add_argument("-o", "--output", type=Path, metavar="OUT.toml", help="default: in your tracks folder")
    made.add_switch("--force", "replace a track file that is already there")

    road = actions.add("import", "make an editable track file from a recording or an outline")
    road.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help=f"a track file, a road in {ROAD_KINDS}, or with --road a map",
    )
    road.add_argument(
        "--map", type=Path, metavar="FILE", help="an OpenStreetMap extract to lay round the road"
    )
    road.add_argument(
        "--road", metavar="NAME", help="race the road with this name or number, where FILE is a map"
    )
    road.add_argument(
        "--heights",
        type=Path,
        action="extend",
        nargs="+",
        default=[],
        metavar="FILE",
        help="SRTM tiles (.hgt)",
    )
    road.add_argument("-o", "--output", type=Path, metavar="OUT.toml", help="default: in your tracks folder")
    road.add_switch("--force", "replace a track file that is already there")
    road.add_argument("--name", help="default: the name in the file, or else the file's")
    road.add_choice(
        "--theme", tuning.names("themes"), help="default: by its height, its climb and its latitude"
    )
    road.add_argument("--width", type=float, metavar="METRES", help="default: the file's, or else 12")
    road.add_choice("--direction", DIRECTIONS, "forward")
    road.add_argument(
        "--reverse", dest="direction", action="store_const", const="reverse", help="--direction reverse"
    )
    road.add_choice("--kind", ("circuit", "stage"), help="default: a circuit if its ends meet")
    road.add_argument("--line", type=int, metavar="N", help="which of several lines; default: the longest")
    road.add_argument(
        "--part", type=stretch, metavar="FROM:TO", help="only this stretch, in km along the line"
    )
    scale = number(float, 0.001, 10_000)
    road.add_argument("--scale", type=scale, default=1.0, metavar="N", help="enlarge a model, widths and all")


def _mod(actions: Commands) -> None:
    actions.add("list", "list the bundled mods and yours")

    new = actions.add("new", "write a small working mod, and a test of it, into your mods folder")
    new.add_argument("name", metavar="NAME")

    check = actions.add("check", "run a short race with a mod, and the rewind test")
    check.add_argument("mod", metavar="FILE|NAME")
    check.add_argument("--track", metavar="TRACK", help="default: a short circuit")
    _add_laps_and_riders(check)
    pack = actions.add("pack", "make a zip file of a mod, to share")
    pack.add_argument("mod", metavar="FILE|NAME")
    pack.add_argument("-o", "--output", type=Path, metavar="FILE.zip", help="default NAME.zip")
    pack.add_argument(
        "--version", metavar="TEXT", help="default: the one in its rampage-mod.toml, or else 1.0"
    )


def _add_race_flags(command: Parser, seed: int | None, track: str | None = None) -> None:
    command.add_argument(
        "track",
        nargs=None if track is None else "?",
        default=track,
        metavar="TRACK",
        help=f"a bundled name, a .toml track, or a road in {ROAD_KINDS}",
    )
    _add_laps_and_riders(command)
    command.add_choice("--difficulty", tuning.load("rivals", RivalRules).difficulties, "normal")
    command.add_choice("--handling", tuning.names("handling"), "arcade")
    command.add_choice("--weather", WEATHERS, DRY)
    command.add_choice("--time", TIMES, help="of day; default: the track's own")
    command.add_argument(
        "--seed", type=int, default=seed, metavar="N", help=f"default {'random' if seed is None else seed}"
    )
    command.add_switch("--no-combat", "no kicks, swings, guards or weapons")
    command.add_switch("--no-boost", "no boost")
    _add_mod_flag(command, "switch on a mod")
    command.add_argument("--play", metavar="MODE", help="a mode that one of those mods adds")
    command.add_argument(
        "--set", action="append", default=[], metavar="OPTION=VALUE", help="of that mode; may be repeated"
    )
    command.add_argument(
        "--bike",
        type=str.lower,
        default="stock",
        metavar="NAME",
        help="what everyone rides: stock (default), wasp, bison or marlin; wasp+e2g0b1 has upgrades",
    )


def _add_laps_and_riders(command: Parser) -> None:
    laps, riders = number(int, 1, MAX_LAPS), number(int, 1, MAX_RIDERS)
    command.add_argument("--laps", type=laps, default=2, metavar="N", help="default 2")
    command.add_argument("--riders", type=riders, default=8, metavar="N", help="default 8")


def _add_mod_flag(command: Parser, purpose: str) -> None:
    command.add_argument(
        "--mod", action="append", default=[], metavar="FILE|NAME", help=f"{purpose}; may be repeated"
    )


def _add_view_flags(command: Parser, usual_size: tuple[int, int] | None) -> None:
    qualities = tuning.load("view", ViewRules).qualities
    command.add_choice("--quality", qualities, help="default: to suit the graphics card")
    usual = ": to suit the desktop" if usual_size is None else f" {usual_size[0]}x{usual_size[1]}"
    command.add_argument("--size", type=size, default=usual_size, metavar="WxH", help=f"default{usual}")
