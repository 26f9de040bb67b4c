"""Ride the medal times of the bundled tracks into data/medals.toml: `make medals`."""

from game.base import tuning
from game.base.paths import bundled
from game.session.headless.medals import medal_times, stamp_of
from game.tracks.catalogue import load_track


def main():
    lines = ["# Written by `make medals`, by track revision and tuning.", "format = 1", "", "[times]"]
    for track in map(load_track, tuning.names("tracks")):
        for handling in tuning.names("handling"):
            times = ", ".join(
                f"{metal} = {time_s}" for metal, time_s in medal_times(track, "stock", handling).items()
            )
            lines.append(
                f"{stamp_of(track.revision, 'stock', handling)} = {{ {times} }} # {track.id}, {handling}"
            )
            print(lines[-1], flush=True)
    (bundled("data") / "medals.toml").write_text("\n".join([*lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
