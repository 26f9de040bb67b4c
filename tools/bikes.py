"""The bikes, measured: `make bikes ARGS=laps` or `upgrades` compares; `bars` writes data/measured.toml."""

import argparse
from dataclasses import asdict, replace
from itertools import pairwise
from statistics import mean

from components.weather import DRY, WEATHERS
from game.base import tuning
from game.base.limits import MOST_UPGRADES
from game.base.paths import bundled
from game.race.bikes import Upgrades, upgraded
from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from tests.support import roads
from tests.support.dyno import BIKES, EVERY_NAME, measure


def expert_run(track: str, bike: str, handling: str, weather: str = DRY) -> dict:
    """Alone: two laps of a circuit, or the whole of a stage."""
    alone = RaceSetup(roads.named(track), riders=1, difficulty="expert", handling=handling)
    return simulate(replace(alone, bike_name=bike, weather=weather))["riders"][0]


def laps(bikes: list[str], modes: list[str], weather: str) -> None:
    for handling in modes:
        print(f"{handling:<12}" + "".join(f"{bike:>20}" for bike in bikes))
        for track in roads.BUNDLED:
            runs = [expert_run(track, bike, handling, weather) for bike in bikes]
            times = [run["lap_times_s"][-1] for run in runs]
            cells = (f"{time_s:>12.2f} {time_s / min(times) - 1:>+7.1%}" for time_s in times)
            faults = {key: sum(run[key] for run in runs) for key in ("crashes", "recoveries", "off_road_s")}
            print(f"{track:<12}{''.join(cells)}  {faults if any(faults.values()) else 'clean'}", flush=True)


def upgrades(modes: list[str]) -> None:
    """The seconds that each level takes off a lap, as a mean over the circuits."""
    circuits = [track for track in roads.BUNDLED if roads.named(track).ribbon.closed]
    for handling in modes:
        for kind in Upgrades._fields:
            bikes = [upgraded("stock", Upgrades(**{kind: level})) for level in range(MOST_UPGRADES + 1)]
            laps_s = [
                mean(expert_run(each, bike, handling)["time_s"] / 2 for each in circuits) for bike in bikes
            ]
            print(f"{handling:<12}{kind:<8}", *(f"{a - b:.2f}" for a, b in pairwise(laps_s)), flush=True)


def write_bars() -> None:
    lines = [
        "# Written by `python -m tools.bikes bars`, from the runs in tests/support/dyno.py.",
        "format = 1",
    ]
    for handling in tuning.names("handling"):
        lines += ["", f"[runs.{handling}]"]
        for name in EVERY_NAME:
            measured = asdict(measure(name, handling, shortcut=True))
            figures = ", ".join(f"{key} = {value}" for key, value in measured.items())
            lines.append(f'"{name}" = {{ {figures} }}')
    (bundled("data") / "measured.toml").write_text("\n".join([*lines, ""]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("laps", "upgrades", "bars"))
    parser.add_argument("--bikes", nargs="+", default=BIKES, help="for laps; such as wasp or stock+e3g0b1")
    parser.add_argument("--handling", nargs="+", default=tuning.names("handling"), help="for laps")
    parser.add_argument("--weather", choices=WEATHERS, default=DRY, help="for laps")
    options = parser.parse_args()
    if options.job == "laps":
        laps(options.bikes, options.handling, options.weather)
    elif options.job == "upgrades":
        upgrades(options.handling)
    else:
        write_bars()


if __name__ == "__main__":
    main()
