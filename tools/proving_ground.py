"""Print what the proving ground measures, and plot its traces: `make proving-ground`."""

import sys
from pathlib import Path

from matplotlib.figure import Figure

from tests.proving_ground.fixtures import FIXTURES, measure

PLOT = Path("build/proving-ground.png")
COLUMNS = 4


def main():
    records = {fixture.__name__.replace("_", " "): measure(fixture) for fixture in FIXTURES}
    for name, record in records.items():
        print(name)
        for figure in record.figures:
            print(
                f"  {figure.name:<68}{figure.value:>9.4g}   {figure.bounds:<16}"
                + "FAILS" * (not figure.holds)
            )

    traced = {name: record.traces for name, record in records.items() if record.traces}
    rows = -(-len(traced) // COLUMNS)
    sheet = Figure(figsize=(4.5 * COLUMNS, 2.6 * rows), layout="constrained")
    for number, (name, traces) in enumerate(traced.items(), start=1):
        axes = sheet.add_subplot(rows, COLUMNS, number, title=name, xlabel="s")
        for label, points in traces.items():
            axes.plot(*zip(*points, strict=True), label=label)
        axes.legend(fontsize="small")
    PLOT.parent.mkdir(exist_ok=True)
    sheet.savefig(PLOT, dpi=90)
    print(f"\nTraces: {PLOT}")
    return not all(figure.holds for record in records.values() for figure in record.figures)


if __name__ == "__main__":
    sys.exit(main())
