"""The picture that `rampage track check` draws: a map coloured by speed, beside height and speed profiles."""

import io
import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np
import pygame

from components.track import Floats, Track
from game.commands.output.sheet import Colour, Sheet, round_step
from game.session.headless.track_check import CheckRide
from systems.arrays import unit
from systems.maths import KMH_PER_MPS
from systems.rows import runs_of

SIZE = 1600, 900
MAP = pygame.Rect(40, 150, 800, 710)
HEIGHT_CHART, SPEED_CHART = pygame.Rect(864, 150, 696, 343), pygame.Rect(864, 517, 696, 343)
PAPER, PANEL, RULE, ROAD = (13, 16, 22), (23, 28, 38), (42, 50, 65), (6, 8, 12)
WHITE, GREY, AMBER, RED, SKY = (
    (244, 244, 240),
    (138, 149, 168),
    (255, 184, 40),
    (255, 72, 60),
    (110, 200, 255),
)
SPEED_INKS = np.array([RED, AMBER, (120, 220, 120), (60, 200, 220)])
KMH_RANGE, TOP_KMH = (50, 210), 250
LEAST_HEIGHT_SPAN_M = 20.0
MOST_ROWS, MOST_LABELS = 3000, 40
FEATURE_INKS = {"ramp": AMBER, "gap": RED, "dirt": (176, 132, 84), "slippery": (200, 230, 255)}


def track_picture(track: Track, ride: CheckRide) -> bytes:
    sheet, ribbon = Sheet(SIZE, PAPER), track.ribbon
    along_m = ribbon.start_m + np.arange(len(ribbon.centre)) * ribbon.step_m
    kmh = np.interp(along_m, ride.distance_m, ride.speed_mps * KMH_PER_MPS)
    for panel in (MAP, HEIGHT_CHART, SPEED_CHART):
        sheet.panel(panel, PANEL)
    _heading(sheet, track, ride)
    _map(sheet, track, ride, along_m, kmh)
    _profiles(sheet, track, ride, along_m, kmh)
    png = io.BytesIO()
    pygame.image.save(sheet.finished(), png, "png")
    return png.getvalue()


def _speed_ink(kmh: float) -> Colour:
    stops = np.linspace(*KMH_RANGE, len(SPEED_INKS))
    red, green, blue = (round(np.interp(kmh, stops, channel)) for channel in SPEED_INKS.T)
    return red, green, blue


def _heading(sheet: Sheet, track: Track, ride: CheckRide) -> None:
    ribbon, tenths = track.ribbon, round((ride.time_s or 0.0) * 10)
    sheet.text(track.name.upper(), (40, 62), 64, WHITE, "midleft", most_width=MAP.width)
    kind = "circuit" if ribbon.closed else "stage"
    about = f"{kind}  ·  {track.theme}  ·  revision {track.revision[:8]}"
    sheet.text(about.upper(), (42, 114), 22, GREY, "midleft")
    figures = {
        "LENGTH": f"{ribbon.length_m / 1000:.2f} km",
        "HEIGHT": f"{np.ptp(ribbon.centre[:, 1]):,.0f} m",
        "STEEPEST": f"{np.abs(ribbon.grade).max() * 100:.0f} %",
        "TIGHTEST": f"{1 / bend:,.0f} m" if (bend := np.abs(ribbon.curvature).max()) > 1e-4 else "–",
        "EXPERT'S TIME": f"{tenths // 600}:{tenths % 600 / 10:04.1f}" if tenths else "STUCK",
    }
    for number, (label, value) in enumerate(figures.items()):
        x = HEIGHT_CHART.left + (0, 170, 305, 420, 555)[number]
        sheet.text(value, (x, 70), 40, WHITE if number < 4 else AMBER if tenths else RED, "midleft")
        sheet.text(label, (x, 114), 20, GREY, "midleft")


def _map(sheet: Sheet, track: Track, ride: CheckRide, along_m: Floats, kmh: Floats) -> None:
    ribbon, area = track.ribbon, MAP.inflate(-130, -170).move(0, -18)
    plan = ribbon.centre[:, ::2]
    low, high = plan.min(axis=0), plan.max(axis=0)
    per_m = float((np.array(area.size) / np.maximum(high - low, 1.0)).min())
    spots = (plan - (low + high) / 2) * per_m + area.center
    width = float(np.clip(ribbon.road.sum(axis=1).mean() * per_m, 4.0, 14.0))
    rows = np.arange(0, len(spots), len(spots) // MOST_ROWS + 1)

    def road(rows: np.ndarray, edge: Colour) -> None:
        sheet.line(spots[rows][2:-2] if edge == WHITE else spots[rows], edge, width + 5)
        for a, b in pairwise(rows):
            is_raced = ride.distance_m[0] <= along_m[a] <= ride.distance_m[-1]
            is_raced |= ribbon.closed and ride.time_s is not None
            sheet.line(spots[[a, b]], _speed_ink(kmh[a]) if is_raced else RULE, width)

    road(np.append(rows, len(spots) - 1), ROAD)
    for first, end in runs_of(ribbon.bridge).tolist():
        road(np.arange(first, end), WHITE)

    for feature in track.features:
        sheet.line(spots[feature.first : feature.last + 1], FEATURE_INKS[feature.kind], width + 6)

    def beside(at_m: float, pixels: float) -> Floats:
        """On whichever side has the more room."""
        row = min(int(along_m.searchsorted(at_m)), len(spots) - 1)
        sides = np.outer((1, -1), ribbon.ahead[row, ::-1] * (-1, 1))
        side = max(sides, key=lambda way: np.linalg.norm(spots[rows] - spots[row] - way * 30, axis=1).min())
        return np.asarray(spots[row] + side * (width / 2 + pixels))

    every_m = round_step(ribbon.length_m / 9)
    for at_m in np.arange(every_m, ribbon.length_m - every_m / 3, every_m).tolist():
        sheet.line([beside(at_m, 3), beside(at_m, 9)], GREY, 1.5)
        sheet.text(f"{at_m / 1000:g}", beside(at_m, 22), 19, GREY)
    for label, gate in [("START", track.gates[0]), *[("FINISH", track.gates[-1])] * (not ribbon.closed)]:
        middle, ahead = beside(gate.distance_m, -width / 2), np.array(gate.ahead.xz)
        across = ahead[::-1] * (-1, 1)
        sheet.line([middle - across * (width + 4), middle + across * (width + 4)], WHITE, 4)
        sheet.text(label, beside(gate.distance_m, 20 + 22 * abs(across[0])), 20, WHITE)
        tip, base = middle + ahead * 24, middle + ahead * 9
        sheet.polygon([tip, base + across * 8, base - across * 8], WHITE)
    _name_places(sheet, track, spots, width, lambda row: beside(along_m[row], 1))
    for at_m in [*ride.mishaps_m, *[ride.reached_m] * (ride.time_s is None)]:
        sheet.ring(beside(at_m, -width / 2), 15, RED)
    _map_key(sheet, per_m)


def _name_places(
    sheet: Sheet, track: Track, spots: Floats, width: float, beside: Callable[[int], Floats]
) -> None:
    def name(words: str, row: int, away: Floats, pixels: float, ink: Colour) -> None:
        anchor = "midleft" if away[0] >= 0.0 else "midright"
        sheet.label(words.replace("_", " ").upper(), spots[row] + away * (width / 2 + pixels), ink, anchor)

    for feature in track.features[:MOST_LABELS]:
        if not any(other.kind == "gap" and other.first == feature.last for other in track.features):
            away = unit(beside(feature.first) - spots[feature.first])
            name(feature.kind, feature.first, away, 13, FEATURE_INKS[feature.kind])
    for landmark in track.landmarks[:MOST_LABELS]:
        row = landmark.rows.start
        away = unit(np.array(landmark.place.xz) - track.ribbon.centre[row, ::2] + 1e-9)
        sheet.line([spots[row] + away * (width / 2 + 12)] * 2, SKY, 9)
        name(landmark.model, row, away, 24, SKY)


def _map_key(sheet: Sheet, per_m: float) -> None:
    left, right, y = MAP.left + 28, MAP.right - 28, MAP.bottom - 26
    bar_m = round_step(70 / per_m)
    end = left + bar_m * per_m
    sheet.line([(left, y - 6), (left, y), (end, y), (end, y - 6)], GREY, 2)
    length = f"{bar_m / 1000:g} km" if bar_m >= 1000 else f"{bar_m:g} m"
    sheet.text(length, (end + 10, y - 3), 19, GREY, "midleft")
    for x, kmh in enumerate(np.linspace(*KMH_RANGE, 160).tolist(), right - 236):
        sheet.line([(x, y - 3), (x + 1, y - 3)], _speed_ink(kmh), 8)
    sheet.text(f"{KMH_RANGE[0]}", (right - 248, y - 3), 19, GREY, "midright")
    sheet.text(f"{KMH_RANGE[1]} km/h", (right, y - 3), 19, GREY, "midright")


def _profiles(sheet: Sheet, track: Track, ride: CheckRide, along_m: Floats, kmh: Floats) -> None:
    length_m, heights = track.ribbon.length_m, track.ribbon.centre[:, 1]
    rows = np.flatnonzero((along_m >= 0.0) & (along_m <= length_m + 1e-6))[:: len(along_m) // MOST_ROWS + 1]
    step_m = round_step(max(np.ptp(heights), LEAST_HEIGHT_SPAN_M) / 5)
    low_m = math.floor(heights.min() / step_m - 0.1) * step_m
    ticks = low_m + step_m * np.arange(max(math.ceil((heights.max() - low_m) / step_m + 0.1), 4) + 1)
    flying_m = ride.distance_m[ride.in_the_air > 0]
    ground = _chart(
        sheet, HEIGHT_CHART, "HEIGHT, m", length_m, ticks, along_m[rows], heights[rows], (36, 48, 68)
    )
    sheet.line(ground, WHITE, 2.5)
    for row in along_m[rows].searchsorted(flying_m).clip(max=len(rows) - 1).tolist():
        sheet.line([ground[row] - (0, 7)] * 2, SKY, 5)
    if len(flying_m):
        sheet.text("IN THE AIR", (HEIGHT_CHART.right - 28, HEIGHT_CHART.top + 28), 20, SKY, "midright")

    rows = rows[(along_m[rows] >= ride.distance_m[0]) & (along_m[rows] <= ride.distance_m[-1])]
    ticks = np.arange(0.0, TOP_KMH + 1, 50.0)
    speeds = _chart(
        sheet, SPEED_CHART, "SPEED, km/h", length_m, ticks, along_m[rows], kmh[rows].clip(0), (31, 39, 54)
    )
    for number, row in enumerate(rows[1:].tolist()):
        sheet.line(speeds[number : number + 2], _speed_ink(kmh[row]), 2.5)


def _chart(
    sheet: Sheet,
    panel: pygame.Rect,
    title: str,
    length_m: float,
    ticks: Floats,
    along_m: Floats,
    values: Floats,
    fill: Colour,
) -> Floats:
    """Draws the axes and the area under the values, and gives back where the values are on the sheet."""
    left, right, top, bottom = panel.left + 68, panel.right - 28, panel.top + 60, panel.bottom - 44
    across = np.interp(along_m, (0, length_m), (left, right))
    spots = np.column_stack([across, np.interp(values, ticks[[0, -1]], (bottom, top))])
    sheet.text(title, (panel.left + 24, panel.top + 28), 24, WHITE, "midleft")
    if len(spots):
        sheet.polygon([(spots[0, 0], bottom), *spots, (spots[-1, 0], bottom)], fill)
    for tick, y in zip(ticks.tolist(), np.linspace(bottom, top, len(ticks)).tolist(), strict=True):
        sheet.line([(left, y), (right, y)], RULE, 1)
        sheet.text(f"{tick + 0.0:,.0f}", (left - 12, y), 19, GREY, "midright")
    for at_m in np.arange(0.0, length_m + 1.0, round_step(length_m / 9)).tolist():
        x = left + (right - left) * at_m / length_m
        sheet.line([(x, bottom), (x, bottom + 6)], GREY, 1)
        sheet.text(f"{at_m / 1000:g}" if at_m else "0 km", (x, bottom + 21), 19, GREY)
    return spots
