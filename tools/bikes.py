"""The bikes, measured: `make bikes ARGS=laps` compares them, and `bars` writes data/measured.toml."""

import argparse
from dataclasses import asdict

from game.base import tuning
from game.base.paths import bundled
from game.race.setup import RaceSetup
from game.session.headless.sim import simulate
from tests.support import roads
from tests.support.dyno import BIKES, EVERY_NAME, measure


def expert_run(track: str, bike: str, handling: str) -> dict:
    """Alone: two laps of a circuit, or the whole of a stage."""
    setup = RaceSetup(roads.named(track), riders=1, difficulty="expert", handling=handling, bike_name=bike)
    return simulate(setup)["riders"][0]


def laps(bikes: list[str], modes: list[str]) -> None:
    for handling in modes:
        print(f"{handling:<12}" + "".join(f"{bike:>20}" for bike in bikes))
        for track in roads.BUNDLED:
            runs = [expert_run(track, bike, handling) for bike in bikes]
            times = [run["lap_times_s"][-1] for run in runs]
            cells = (f"{time_s:>12.2f} {time_s / min(times) - 1:>+7.1%}" for time_s in times)
            faults = {key: sum(run[key] for run in runs) for key in ("crashes", "recoveries", "off_road_s")}
            print(f"{track:<12}{''.join(cells)}  {faults if any(faults.values()) else 'clean'}", flush=True)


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
    parser.add_argument("job", choices=("laps", "bars"))
    parser.add_argument("--bikes", nargs="+", default=BIKES, help="for laps; such as wasp or stock+e3g0b1")
    parser.add_argument("--handling", nargs="+", default=tuning.names("handling"), help="for laps")
    options = parser.parse_args()
    if options.job == "laps":
        laps(options.bikes, options.handling)
    else:
        write_bars()


if __name__ == "__main__":
    main()
