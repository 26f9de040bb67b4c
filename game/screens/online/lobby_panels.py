"""The lobby's people, its track and rules, and the join code."""

from collections.abc import Sequence

from components.weather import DRY, USUAL
from game.base import tuning
from game.base.words import counted, tidy_name
from game.net.messages import Lobby, Member, Programme
from game.race.bikes import bike_spec, split_name
from game.screens.online.membership import Membership
from game.ui.cards import describe, draw_landscape, draw_map
from game.ui.painter import SLATE, Painter
from game.ui.pointer import Box
from game.ui.table import TableRow, draw_table
from systems.render.overlay.canvas import AMBER, BLACK, CYAN, GREEN, GREY, WHITE, Align, Canvas, faded

COLUMNS = (("BIKE", 84.0), ("PING", 66.0))
PICTURE_WIDTH = 200


def status(membership: Membership) -> str:
    if membership.lobby.is_racing:
        return "THE RACE IS STARTING"
    if (lobby := membership.client.lobby) and lobby.starts_at:
        return f"THE HOST STARTS RACES BY ITSELF, WITH {counted(lobby.starts_at, 'player').upper()}"
    if not membership.choice.is_ready:
        return "CHOOSE READY TO RACE"
    return waiting_for(membership.unready).upper()


def waiting_for(names: Sequence[str]) -> str:
    if not names:
        return "Everyone is ready"
    return f"Waiting for {names[0] if len(names) == 1 else counted(len(names), 'player')}"


def draw_members(canvas: Canvas, x: float, y: float, width: float, lobby: Lobby) -> None:
    lines = [_line(number, each, lobby) for number, each in enumerate(lobby.members, 1)]
    bottom = draw_table(canvas, x, y, width, [*COLUMNS, ("", 84.0)], lines)
    pitch = (bottom - y - 24) / max(len(lines), 1)
    for row, member in enumerate(lobby.members):
        is_ready, middle = member.choice.is_ready, y + 24 + (row + 0.5) * pitch - 2
        words = "AWAY" if member.ping_ms is None else "READY" if is_ready else "WAITING"
        canvas.panel(x + width - 88, middle - 13, 78, 26, GREEN if is_ready else faded(BLACK, 0.8))
        canvas.text(words, x + width - 50, middle, 19, BLACK if is_ready else GREY, Align.CENTRE)


def draw_programme(ui: Painter, box: Box, membership: Membership, miles: bool) -> None:
    canvas, track, preview = ui.canvas, membership.client.track, membership.preview
    canvas.panel(*box, faded(BLACK, 0.92), slant=0.0)
    picture, x = box._replace(width=PICTURE_WIDTH), box.x + PICTURE_WIDTH + 18
    canvas.panel(*picture, SLATE, slant=0.0)
    room = box.right - x - 14
    canvas.text(track.name.upper() if track else "", x, box.y + 26, 34, WHITE, room=room)
    if preview is not None:
        with membership.client.guarding():
            draw_landscape(canvas, picture, preview.theme)
            draw_map(canvas, picture, preview)
        laps = f",  {counted(membership.lobby.programme.laps, 'lap').upper()}" * preview.closed
        canvas.text(describe(preview, miles) + laps, x, box.y + 56, 21, AMBER, room=room)
    for row, line in enumerate(_rules(membership.lobby.programme)):
        canvas.text(line, x, box.y + 82 + row * 23, 19, GREY, room=room)


def draw_code(canvas: Canvas, box: Box, code: str) -> None:
    """On two lines, to be read out."""
    groups = code.split("-")
    half = -(-len(groups) // 2)
    canvas.panel(*box, faded(BLACK, 0.92), slant=0.0)
    canvas.panel(box.x, box.y, box.width, 3, AMBER, slant=0.0)
    canvas.text("JOIN CODE", box.x + 16, box.y + 21, 19, GREY)
    for row, line in enumerate(("-".join(groups[:half]), "-".join(groups[half:]))):
        canvas.text(line, box.x + 15, box.y + 54 + row * 39, 36, AMBER, room=box.width - 30)


def _line(number: int, member: Member, lobby: Lobby) -> TableRow:
    bike = split_name(lobby.programme.bike or member.choice.bike)[0]
    cells = [
        bike_spec(bike if bike in tuning.names("bikes") else "stock").name.upper(),
        "–" if member.ping_ms is None else str(member.ping_ms),
        "",
    ]
    is_own, is_away, flag = member.number == lobby.you, member.ping_ms is None, member.number == lobby.leader
    return TableRow(number, member.name, member.choice.livery, cells, is_own, is_away, "LEADER" * flag, CYAN)


def _rules(programme: Programme) -> list[str]:
    usual = [counted(programme.riders, "rider"), f"{programme.difficulty} rivals", programme.handling]
    unusual = [
        *[programme.weather] * (programme.weather != DRY),
        *[programme.time] * (programme.time != USUAL),
        *["no combat"] * (not programme.combat),
        *["no boost"] * (not programme.boost),
        *programme.bundled_mods,
    ]
    return [tidy_name(", ".join(each)).upper() for each in (usual, unusual)]
