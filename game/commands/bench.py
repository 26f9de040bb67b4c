"""`rampage bench`: how fast this machine runs a race, and where the time goes."""

import json
import os
import sys
from argparse import Namespace
from dataclasses import replace
from typing import Any

from game.base.paths import scratch_user_folder
from game.base.terminal import say
from game.commands.arguments.race_options import race_mode, race_setup
from game.commands.output.frame_times import Bench
from game.modes.quick import QuickRace
from game.mods.catalogue import find
from game.screens.loader import RaceEntry
from game.screens.routes import open_game
from game.tracks.catalogue import find_track
from systems.input.players import LocalPlayer

SHOWN_SYSTEMS = 12


def run(options: Namespace) -> int:
    setup, track = race_setup(options), str(find_track(options.track))
    mods = tuple(str(find(mod)) for mod in setup.mods)  # while the user's own folder can still be seen
    riders = max(setup.riders, options.players)
    setup = replace(setup, players=options.players, riders=riders, autopilot=True, mods=mods)
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    overrides = {"vsync": False, "quality": options.quality or "auto"}
    with scratch_user_folder(), open_game(options.size, **overrides) as game:
        if options.players > 1:
            game.stack.devices.players += [LocalPlayer(device=-2 - seat) for seat in range(options.players)]
        game.stack.push(
            race := game.race_screen(RaceEntry(race_mode(options, setup.mods) or QuickRace(), setup, track))
        )
        report = Bench(game.window, race, options.ticks_per_frame).run(options.seconds)
    say(json.dumps(report) if options.json else _table(report))
    return 0 if report["valid"] else 1


def _table(report: dict[str, Any]) -> str:
    def spread(name: str) -> str:
        return "{mean} ms mean, {p99} at the 99th percentile, {worst} at worst".format(**report[name])

    rows = {
        "race": f"{report['track']}, {report['riders']} riders, {report['frames']} frames",
        "picture": f"{report['preset']}, {report['size'][0]}x{report['size'][1]}, {report['renderer']}",
        "frames a second": f"{report['mean_fps']} mean, {report['slowest_1_percent_fps']} in the slowest 1 %",
        "a frame": spread("frame_ms"),
        "main thread's CPU": spread("main_thread_cpu_ms"),
        "draw calls": "{mean:,} mean, {most:,} at most".format(**report["draw_calls"]),
        "triangles": "{mean:,} mean, {most:,} at most".format(**report["triangles"]),
        "peak memory": f"{report['peak_memory_mb']} MB" if report["peak_memory_mb"] else "not known here",
    }
    lines = [f"INVALID: {'; '.join(report['invalid_because'])}"] * (not report["valid"])
    lines += [f"{name:<19}{words}" for name, words in rows.items()]
    systems = list(report["system_ms_per_frame"].items())[:SHOWN_SYSTEMS]
    return "\n".join([*lines, "", "ms a frame", *(f"{ms:>10.3f}  {name}" for name, ms in systems)])
