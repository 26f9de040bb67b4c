"""The arguments of `rampage track`, apart from its work, which is slow to import."""

from argparse import ArgumentParser


def add_track_flags(track: ArgumentParser) -> None:
    actions = track.add_subparsers(dest="action", metavar="ACTION", required=True)
    actions.add_parser("list", help="list the bundled tracks")
