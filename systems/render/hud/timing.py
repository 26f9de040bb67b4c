"""Top left, the place and the standings. Top right, the lap and the times."""

from components.modes import Contest
from components.race import Progress, Race, Rider, Standings
from components.rival import Temper
from components.track import Track
from components.view import Hud, Ink
from systems.render.hud.style import MARGIN, around, clock, livery_inks, long_way, ordinal_suffix, points
from systems.render.overlay.canvas import AMBER, BLACK, GLASS, GREEN, GREY, RED, WHITE, Align, Canvas
from systems.world import World

ROWS, ROW_HEIGHT, ROWS_TOP = 8, 23, MARGIN + 78
TIMES_TOP, TIME_HEIGHT, TIME_SIZE = MARGIN + 54, 33, 27
OUT = "OUT"
ENDLESS_LAPS = 99  # a mod's mode with this many ends some other way, so the total is not shown


def draw_standings(canvas: Canvas, world: World, bike: int, only_own: bool) -> float:
    """Returns the y of their lower edge."""
    standings, place = world.single(Standings), world.get(bike, Progress).place
    if len(standings.order) == 1:
        return MARGIN
    canvas.repeat(_draw_place, place, len(standings.order))
    gap_s, shown = 0.0, [bike] if only_own else around(standings.order, [bike], ROWS)
    for row, entity in enumerate(shown):
        progress, temper, gap = world.get(entity, Progress), world.find(entity, Temper), ""
        if progress.score is not None:
            gap = points(progress.score)
        elif progress.eliminated_s is not None:
            gap = OUT
        elif progress.place > 1 and entity in standings.gaps_s:
            # Gaps date from each rider's last gate, so they may be out of order.
            gap_s = max(gap_s, standings.gaps_s[entity])
            gap = f"+{gap_s:.1f}"
        name, inks = world.get(entity, Rider).name, livery_inks(world, entity)
        has_grudge = temper is not None and temper.grudge == bike
        canvas.repeat(_draw_row, row, progress.place, name, inks, gap, entity == bike, has_grudge)
    return ROWS_TOP + len(shown) * ROW_HEIGHT


def _draw_place(canvas: Canvas, place: int, riders: int) -> None:
    canvas.panel(MARGIN + 4, MARGIN - 4, 168, 76, GLASS)
    x = MARGIN + 20 + canvas.text(str(place), MARGIN + 18, MARGIN + 34, 82, AMBER)
    canvas.text(ordinal_suffix(place), x + 6, MARGIN + 18, 32, AMBER)
    canvas.text(f"/{riders}", x + 3, MARGIN + 51, 32, GREY)


def _draw_row(
    canvas: Canvas,
    row: int,
    place: int,
    name: str,
    inks: tuple[Ink, Ink],
    gap: str,
    is_own: bool,
    has_grudge: bool,
) -> None:
    y, ink = ROWS_TOP + row * ROW_HEIGHT, BLACK if is_own else WHITE
    canvas.panel(MARGIN, y, 166, ROW_HEIGHT - 2, AMBER if is_own else GLASS)
    for offset, stripe in zip((30, 35), inks, strict=True):
        canvas.panel(MARGIN + offset, y + 3, 5, ROW_HEIGHT - 8, stripe)
    canvas.text(str(place), MARGIN + 15, y + 10.5, 17, ink, Align.CENTRE)
    canvas.text(name.upper(), MARGIN + 47, y + 10.5, 17, ink, room=72)
    canvas.text(
        gap, MARGIN + 159, y + 10.5, 17, BLACK if is_own else RED if gap == OUT else GREY, Align.RIGHT
    )
    if has_grudge:
        canvas.panel(MARGIN + 169, y, 18, ROW_HEIGHT - 2, RED)
        canvas.text("!", MARGIN + 177, y + 10.5, 19, WHITE, Align.CENTRE)


def draw_times(canvas: Canvas, world: World, bike: int, hud: Hud) -> None:
    race, progress, track = world.single(Race), world.get(bike, Progress), world.single(Track)
    if track.ribbon.closed:
        is_endless = race.laps >= ENDLESS_LAPS and bool(world.query(Contest))
        canvas.repeat(_draw_lap, "LAP", f"{max(progress.lap, 1)}" + f"/{race.laps}" * (not is_endless), 104)
    else:
        left_m = max(track.ribbon.length_m - track.gates[0].distance_m - progress.ridden_m, 0)
        canvas.repeat(
            _draw_lap, "MI LEFT" if hud.miles else "KM LEFT", f"{long_way(left_m, hud.miles):.1f}", 76
        )

    time_s = progress.finish_time_s or race.clock_s
    if hud.times_laps:
        time_s = time_s - progress.lap_started_s if progress.lap else 0.0
    rows = [("TIME", clock(time_s), WHITE)]
    if hud.best_s is not None:
        rows.append(("BEST", clock(hud.best_s), WHITE))
    if hud.gap_to_best_s is not None:
        rows.append(("GAP", f"{hud.gap_to_best_s:+.2f}", RED if hud.gap_to_best_s > 0 else GREEN))
    for row, (label, value, ink) in enumerate(rows):
        # In two parts, each of which is seldom new.
        right = canvas.width - MARGIN - 16
        canvas.repeat(_draw_time, row, label, value[:-2], ink, right - canvas.measure(value[-2:], TIME_SIZE))
        canvas.text(value[-2:], right, TIMES_TOP + row * TIME_HEIGHT + 15, TIME_SIZE, ink, Align.RIGHT)


def _draw_lap(canvas: Canvas, label: str, value: str, room: float) -> None:
    left = canvas.width - MARGIN - 176
    canvas.panel(left + 4, MARGIN - 4, 176, 54, GLASS)
    canvas.text(label, left + 18, MARGIN + 31, 22, GREY)
    canvas.text(value, left + 164, MARGIN + 23, 48, WHITE, Align.RIGHT, room)


def _draw_time(canvas: Canvas, row: int, label: str, value: str, ink: Ink, right: float) -> None:
    left, y = canvas.width - MARGIN - 176, TIMES_TOP + row * TIME_HEIGHT
    canvas.panel(left - 2, y, 176, 30, GLASS)
    canvas.text(label, left + 12, y + 16, 18, GREY)
    canvas.text(value, right, y + 15, TIME_SIZE, ink, Align.RIGHT)
