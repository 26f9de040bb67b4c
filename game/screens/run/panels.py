"""What the Run's screens share: how far it has got, and what the players have."""

from game.modes.players import player_name
from game.run.rules import run_rules
from game.saves.profile import Run
from game.saves.store import Store
from game.ui.painter import SLATE, Painter
from game.ui.pointer import Box
from systems.render.overlay.canvas import AMBER, FAINT, GREEN, GREY, RED, WHITE, Align

WIDTH, LINE = 330, 38
BADLY_DAMAGED = 0.6


def draw_route(ui: Painter, run: Run, y: float) -> None:
    steps = run_rules().steps
    pitch = (ui.right - ui.left + 6) / len(steps)
    for number, step in enumerate(steps):
        ink = AMBER if number == len(run.stages) and not run.ending else FAINT
        if number < len(run.stages):
            ink = GREEN if run.stages[number].is_met else RED
        x = ui.left + number * pitch
        ui.canvas.panel(x, y, pitch - 6, 8, ink)
        ui.canvas.shout("BOSS" if step.bosses else str(number + 1), x + pitch / 2 - 3, y + 22, 17, WHITE)


def draw_kit(ui: Painter, store: Store, run: Run, y: float) -> None:
    canvas, rules, x = ui.canvas, run_rules(), ui.right - WIDTH

    def line(label: str, value: str, is_bad: bool = False) -> Box:
        nonlocal y
        canvas.panel(*(box := Box(x, y, WIDTH, LINE - 4)), SLATE, slant=0.0)
        taken = canvas.text(value, box.right - 14, box.middle, 23, RED if is_bad else WHITE, Align.RIGHT)
        canvas.text(label, x + 14, box.middle, 19, GREY, room=WIDTH - 40 - taken)
        y += LINE
        return box

    line("CASH", f"${run.cash:,}")
    line("BUSTS", f"{run.busts} OF {rules.arrest_at}", run.busts == rules.arrest_at - 1)
    for seat, mount in enumerate(run.mounts):
        who = player_name(store, seat, len(run.mounts)).upper()
        is_bad = mount.damage >= BADLY_DAMAGED
        box = line(f"{who}: {mount.weapon.upper()}", f"{mount.damage:.0%} DAMAGE", is_bad)
        if mount.damage:
            ink = RED if is_bad else AMBER
            canvas.panel(x, box.y + box.height - 3, WIDTH * mount.damage, 3, ink, slant=0.0)
    if run.perks:
        words = ", ".join(rules.perks[name].title for name in run.perks).upper()
        canvas.panel(x, y, WIDTH, 24 * len(ui.lines(words, 19, WIDTH - 28)) + 18, SLATE, slant=0.0)
        ui.paragraph(words, x + 14, y + 8, WIDTH - 28, 19, AMBER)
