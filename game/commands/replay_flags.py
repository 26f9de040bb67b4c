"""The arguments for replays and the inspector, apart from their work, which is slow to import.

`cli.parse` calls `add_replay_flags(commands, sim, shot)` once it has made those two commands.

`sim.simulate` takes `record=options.record` and `track_source=options.track`, and runs its loop in:

    with recording(record, track_source, setup, app, world) as tick:  # from game.commands.sim_recording
        while race.outcome is None:
            ...
            tick()  # in place of app.tick(world)

`shot.run` takes its picture, after `studio.view.show(...)`, with:

    tick = round(options.at * TICK_HZ)
    if options.inspector:
        picture = inspected_picture(gpu, studio, setup, app, world, tick)  # from game.inspector.still
    else:
        studio.run_until(app, world, tick)
        picture = studio.picture(app, world)
"""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any


def add_replay_flags(commands: Any, sim: ArgumentParser, shot: ArgumentParser) -> None:
    sim.add_argument("--record", type=Path, metavar="FILE", help="save the race as a replay")
    shot.add_argument("--inspector", action="store_true", help="with the inspector open")
    summary = "watch a replay, or open an incident in the inspector"
    replay = commands.add_parser("replay", help=summary, description=f"{summary.capitalize()}.")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument(
        "--verify", action="store_true", help="with no window, simulate the race again and compare the two"
    )
    replay.add_argument(
        "--mod",
        action="append",
        default=[],
        metavar="FILE|NAME",
        help="for --verify: a mod of yours that the race was run with; may be repeated",
    )
