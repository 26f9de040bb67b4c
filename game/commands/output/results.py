"""A race's results, for a terminal."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from game.base.terminal import keep_output_to_ourselves, say
from game.mods.judging import in_words

Printer = Callable[[str], None]


@contextmanager
def results_printer(has_mods: bool) -> Iterator[Printer]:
    """Only this prints on standard output. The rest goes to standard error, so no mod can spoil the JSON."""
    output = keep_output_to_ourselves() if has_mods else sys.stdout

    def print_results(text: str) -> None:
        with redirect_stdout(output):
            say(text)

    with redirect_stdout(sys.stderr):
        yield print_results


def as_text(report: dict[str, Any], as_json: bool) -> str:
    return json.dumps(report) if as_json else _scores(report) if "mode" in report else _table(report)


def _scores(report: dict[str, Any]) -> str:
    """The usual table, and then the mode's."""
    titles = ["score", *report["riders"][0]["columns"]]
    rows = [("", "rider", titles)] + [
        (rider["place"], rider["name"], [in_words(cell) for cell in (score, *rider["columns"].values())])
        for rider in report["riders"]
        for score in ["-" if rider["score"] is None else rider["score"]]
    ]
    lines = (
        f"{place:>3} {name:<11}" + "".join(f"{cell:>14}" for cell in cells) for place, name, cells in rows
    )
    return "\n".join([_table(report), "", *lines])


def _table(report: dict[str, Any]) -> str:
    lines = [
        f"{report['track']}, {report['laps']} x {report['track_length_m']:,.0f} m: {report['outcome']} after "
        f"{report['race_s']:.1f} s ({report['race_s'] / max(report['cpu_s'], 1e-3):.0f} times real time)",
        f"{'':3} {'rider':<11}{'time s':>9}{'best lap':>10}{'top km/h':>10}"
        f"{'hits':>6}{'parries':>9}{'takedowns':>11}{'crashes':>9}{'recoveries':>12}",
    ]
    for rider in report["riders"]:
        total = f"{rider['time_s']:.2f}" if rider["finished"] else "out" if "eliminated_s" in rider else "-"
        best = f"{min(rider['lap_times_s']):.2f}" if rider["lap_times_s"] else "-"
        lines.append(
            f"{rider['place']:>3} {rider['name']:<11}{total:>9}{best:>10}{rider['top_speed_kmh']:>10.0f}"
            f"{rider['kicks_landed'] + rider['swings_landed']:>6}{rider['parries']:>9}"
            f"{rider['takedowns']:>11}{rider['crashes']:>9}{rider['recoveries']:>12}"
        )
    return "\n".join(lines)
