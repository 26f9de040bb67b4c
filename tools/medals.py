"""Ride the medal times of the bundled tracks into data/medals.toml: `make medals`."""

from itertools import product
from multiprocessing import Pool

from components.weather import WEATHERS
from game.base import tuning
from game.base.paths import bundled
from game.session.headless.medals import Ride, medal_times, stamp_of
from game.tracks.catalogue import load_track


def line_for(name, handling, weather):
    track = load_track(name)
    ridden = medal_times(track, "stock", handling, weather)
    times = ", ".join(f"{metal} = {time_s}" for metal, time_s in ridden.items())
    stamp = stamp_of(Ride(track.revision, "stock", handling, weather))
    return f"{stamp} = {{ {times} }} # {name}, {handling}, {weather}"


def main():
    with Pool() as pool:
        lines = pool.starmap(line_for, product(tuning.names("tracks"), tuning.names("handling"), WEATHERS))
    print(*lines, sep="\n")
    header = ["# Written by `make medals`, by track revision and tuning.", "format = 1", "", "[times]"]
    (bundled("data") / "medals.toml").write_text("\n".join([*header, *lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
