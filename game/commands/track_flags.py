"""The arguments of `rampage track`, apart from its work, which is slow to import."""

from argparse import ArgumentParser
from pathlib import Path

from game import tuning

DIRECTIONS = ("forward", "reverse", "clockwise", "anticlockwise")


def add_track_flags(track: ArgumentParser) -> None:
    actions = track.add_subparsers(dest="action", metavar="ACTION", required=True)
    actions.add_parser("list", help="list the bundled tracks and your own")

    summary = "build a track, have a rival ride it, and draw its map, height and speed"
    check = actions.add_parser("check", help=summary, description=f"{summary.capitalize()}.")
    check.add_argument("track", metavar="TRACK", help="a name, a track file or a road file")
    check.add_argument("-o", "--output", type=Path, metavar="FILE.png", help="default TRACK-check.png")
    check.add_argument("--reverse", action="store_true", help="ride it the other way")

    summary = "make an editable track file from a recording or an outline"
    road = actions.add_parser("import", help=summary, description=f"{summary.capitalize()}.")
    road.add_argument("file", type=Path, metavar="FILE", help="a .gpx, .geojson or .csv file")
    road.add_argument("-o", "--output", type=Path, metavar="OUT.toml", help="default: in your tracks folder")
    road.add_argument("--force", action="store_true", help="replace a track file that is already there")
    road.add_argument("--name", help="default: the name in the file, or else the file's")
    road.add_argument("--theme", type=str.lower, choices=tuning.names("themes"), help="default forest")
    road.add_argument("--width", type=float, metavar="METRES", help="default: the file's, or else 12")
    road.add_argument(
        "--direction", type=str.lower, choices=DIRECTIONS, default="forward", help="default forward"
    )
    road.add_argument(
        "--reverse", dest="direction", action="store_const", const="reverse", help="--direction reverse"
    )
    road.add_argument(
        "--kind", type=str.lower, choices=("circuit", "stage"), help="default: a circuit if its ends meet"
    )
    road.add_argument("--line", type=int, metavar="N", help="which of several lines; default: the longest")
