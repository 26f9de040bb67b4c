"""The results, which fill in as the other riders finish."""

from components.race import Progress, Race, Rider, Standings, Tally
from components.track import Track
from game.screens.menu import Menu
from systems.render.canvas import AMBER, BLACK, GLASS, GREY, WHITE, Align, Canvas, faded
from systems.render.hud.style import around, clock, livery_inks, ordinal_suffix
from systems.world import World

WIDTH, ROWS, ROW_HEIGHT = 760, 8, 39
COLUMNS = (("TIME", 450), ("BEST LAP", 600), ("TAKEDOWNS", 738))


def draw_results(canvas: Canvas, world: World, bike: int, menu: Menu, using_pad: bool) -> None:
    left, top = (canvas.width - WIDTH) / 2, canvas.height / 2 - 290
    race, track, order = world.single(Race), world.single(Track), world.single(Standings).order
    place = world.get(bike, Progress).place
    canvas.panel(0, 0, canvas.width, canvas.height, faded(BLACK, 0.42), slant=0.0)
    headline = (
        "FINISHED"
        if len(order) == 1
        else "YOU WIN"
        if place == 1
        else f"{place}{ordinal_suffix(place)} PLACE"
    )
    canvas.shout(headline, left, top + 20, 92, AMBER, Align.LEFT)
    distance = f"{race.laps} LAP{'S' * (race.laps > 1)}" if track.ribbon.closed else "STAGE"
    canvas.shout(track.name.upper()[:26], left + WIDTH, top + 8, 34, WHITE, Align.RIGHT)
    canvas.shout(
        distance if race.sets_records else f"{distance}, RESUMED",
        left + WIDTH - 4,
        top + 42,
        22,
        WHITE,
        Align.RIGHT,
    )

    for label, right in COLUMNS:
        canvas.text(label, left + right, top + 88, 18, WHITE, Align.RIGHT)
    shown = around(order, bike, ROWS)
    for row, entity in enumerate(shown):
        y, is_own = top + 104 + row * ROW_HEIGHT, entity == bike
        progress = world.get(entity, Progress)
        ink = BLACK if is_own else GREY if progress.finish_time_s is None else WHITE
        canvas.panel(left, y, WIDTH, ROW_HEIGHT - 4, AMBER if is_own else GLASS)
        canvas.text(str(progress.place), left + 30, y + 17.5, 27, ink, Align.CENTRE)
        for offset, stripe in zip((58, 66), livery_inks(world, entity), strict=True):
            canvas.panel(left + offset, y + 6, 8, ROW_HEIGHT - 16, stripe)
        canvas.text(world.get(entity, Rider).name.upper(), left + 90, y + 17.5, 27, ink)
        for cell, (_, right) in zip(_cells(world, entity, order[0]), COLUMNS, strict=True):
            canvas.text(cell, left + right, y + 17.5, 25, ink, Align.RIGHT)
    menu.draw(canvas, left, top + 124 + len(shown) * ROW_HEIGHT, using_pad)


def _cells(world: World, bike: int, winner: int) -> tuple[str, str, str]:
    progress, winning_s = world.get(bike, Progress), world.get(winner, Progress).finish_time_s
    if progress.finish_time_s is None or winning_s is None:
        time = "RACING"
    else:
        time = clock(winning_s, 3) if bike == winner else f"+{progress.finish_time_s - winning_s:.3f}"
    best = clock(min(progress.lap_times_s), 3) if progress.lap_times_s else "–"
    return time, best, str(world.get(bike, Tally).takedowns or "–")
