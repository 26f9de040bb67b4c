"""From the command line's RACE flags to a race."""

import secrets
from argparse import Namespace

from game.race import RaceSetup
from game.tracks.catalogue import load_track


def race_setup(options: Namespace) -> RaceSetup:
    return RaceSetup(
        load_track(options.track),
        laps=options.laps,
        riders=options.riders,
        difficulty=options.difficulty,
        handling=options.handling,
        seed=secrets.randbits(32) if options.seed is None else options.seed,
        combat=not options.no_combat,
        boost=not options.no_boost,
    )
