"""Plot each track's map, height and speed: `python -m tools.plot_tracks [TRACK ...]`."""

import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from components.bike import Footing
from components.race import Progress, Race
from components.track import RoadPosition
from game import tuning
from game.race import RaceSetup, start_race
from game.tracks.catalogue import load_track
from systems.road.ribbon import points_across

OUTPUT = Path("build/tracks")


def expert_lap(setup):
    """Distance, speed in km/h and whether airborne, through the last lap of a lone expert."""
    app, world = start_race(setup)
    race, rows = world.single(Race), []
    while race.outcome is None:
        app.tick(world)
        _, road, footing, progress = world.query(RoadPosition, Footing, Progress)[0]
        if progress.lap == race.laps and progress.finish_time_s is None:
            rows.append((road.distance_m, footing.forward_mps * 3.6, not footing.supported))
    return np.array(sorted(rows)).T, progress.lap_times_s[-1]


def plot(name):
    setup = RaceSetup(load_track(name), riders=1, difficulty="expert", boost=False)
    track, ribbon = setup.track, setup.track.ribbon
    (distance, speed, airborne), lap_s = expert_lap(setup)
    along = ribbon.start_m + np.arange(len(ribbon.centre)) * ribbon.step_m
    figure = Figure(figsize=(14, 6), layout="constrained")
    figure.suptitle(f"{track.name}: {ribbon.length_m:,.0f} m, an expert's lap in {lap_s:.1f} s")
    axes = figure.subplot_mosaic([["map", "height"], ["map", "speed"]])

    for run in track.barriers:
        axes["map"].plot(run[:, 0], -run[:, 2], color="grey", linewidth=0.6)
    line = points_across(ribbon, np.array(setup.route.offset_m))
    axes["map"].scatter(line[:, 0], -line[:, 2], c=np.interp(along, distance, speed), s=5, cmap="RdYlGn")
    for mark_m in range(0, int(ribbon.length_m), 500):
        x, _, z = ribbon.centre[np.searchsorted(along, mark_m)]
        axes["map"].annotate(str(mark_m), (x, -z), xytext=(6, 6), textcoords="offset points")
    axes["map"].set_aspect("equal")
    axes["height"].plot(along, ribbon.centre[:, 1])
    flying = distance[airborne > 0]
    axes["height"].plot(flying, np.interp(flying, along, ribbon.centre[:, 1]), "r.", label="in the air")
    axes["height"].set_ylabel("height, m")
    axes["height"].legend()
    axes["speed"].plot(distance, speed)
    axes["speed"].set(ylabel="km/h", xlabel="distance, m", ylim=(0, 230))
    figure.savefig(OUTPUT / f"{track.id}.png", dpi=80)
    print(OUTPUT / f"{track.id}.png")


if __name__ == "__main__":
    OUTPUT.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[1:] or tuning.names("tracks"):
        plot(name)
