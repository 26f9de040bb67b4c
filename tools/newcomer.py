"""How the stand-in for a newcomer gets on, alone on each track: `make newcomer`."""

from components.race import Progress, Tally
from tests.support import roads
from tests.support.newcomer import ideal_time, newcomers_race

if __name__ == "__main__":
    print(
        f"{'track':<12}{'time s':>8}{'ideal s':>9}{'ratio':>7}{'crashes':>9}{'resets':>8}{'off road s':>12}"
    )
    for name in roads.BUNDLED:
        ride = newcomers_race(roads.named(name))
        time_s = ride[Progress].finish_time_s or float("nan")
        ideal_s, tally = ideal_time(ride.setup), ride[Tally]
        print(
            f"{name:<12}{time_s:>8.1f}{ideal_s:>9.1f}{time_s / ideal_s:>7.2f}"
            f"{tally.crashes:>9}{tally.recoveries:>8}{tally.off_road_s:>12.1f}"
        )
