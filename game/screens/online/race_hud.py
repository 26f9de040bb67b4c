"""What an online race adds to the HUD."""

from pyglm.glm import distance

from components.body import Body
from components.controls import Action, MenuAction, Player
from components.race import Race, Rider
from game.base.words import tidy_name
from game.net.client import Client
from game.net.remote_race import RemoteRace
from game.ui.painter import Painter
from game.ui.pointer import Box
from systems.camera.follow import drawn_pose
from systems.maths import ramp
from systems.render.hud.markers import OVERHEAD
from systems.render.hud.notices import SIDE_PANELS
from systems.render.hud.style import MARGIN
from systems.render.overlay.canvas import (
    AMBER,
    BLACK,
    CYAN,
    GLASS,
    GREEN,
    GREY,
    RED,
    WHITE,
    Align,
    Canvas,
    faded,
)
from systems.render.pipeline.lens import Lens
from systems.rules.sightings import targets_of

FALTERING_S = 0.35  # with no packet for this long, it warns that the host is silent
FAIR_PING_MS, POOR_PING_MS = 100, 200
FIGHTING_M = 3.0  # any nearer, and a name would hide the wind-up of a swing
NAME_SIZE, NAME_ROOM, NAMES_FADE_M = 19, 150, (120.0, 160.0)


def draw_waiting(canvas: Canvas, race: RemoteRace) -> None:
    x, words = canvas.width / 2, "JOINING THE RACE" if race.bike is None else "WAITING FOR PLAYERS"
    canvas.shout(words, x, 170, 72, WHITE, room=canvas.width - 2 * MARGIN)
    names = ",  ".join(tidy_name(each.name).upper() for each in race.grid.entrants)
    half = 24 + min(canvas.measure(names, 24), canvas.width - 200) / 2
    canvas.panel(x - half, 212, 2 * half, 32, GLASS)
    canvas.text(names, x, 228, 24, CYAN, Align.CENTRE, room=canvas.width - 200)


def draw_connection(canvas: Canvas, client: Client) -> None:
    ping_ms, left = min(round(client.link.ping_s * 100) * 10, 990), canvas.width - MARGIN - 286
    ink = GREEN if ping_ms < FAIR_PING_MS else AMBER if ping_ms < POOR_PING_MS else RED
    canvas.panel(left, MARGIN - 4, 106, 28, GLASS)
    canvas.text("PING", left + 12, MARGIN + 11, 18, GREY)
    canvas.text(str(ping_ms) if ping_ms else "<10", left + 94, MARGIN + 10, 23, ink, Align.RIGHT)
    if client.clock() > client.link.heard_s + FALTERING_S:
        canvas.panel(canvas.width / 2 - 150, canvas.height - 190, 300, 38, RED)
        canvas.text("NO WORD FROM THE HOST", canvas.width / 2, canvas.height - 171, 27, WHITE, Align.CENTRE)


def draw_names(canvas: Canvas, race: RemoteRace, lens: Lens) -> None:
    """Over the other people, the nearest first. Anyone in reach already has a plate with their name."""
    world, taken = race.world, list[Box]()
    plated = {each.rider for each in targets_of(world, race.watching)} if world.single(Race).combat else set()
    own = world.get(race.watching, Body)
    heads = {
        bike: drawn_pose(world, body)[0] + OVERHEAD
        for bike, _, body in world.query(Player, Body)
        if bike not in plated and distance(body.position, own.position) > FIGHTING_M
    }
    for away_m, bike in sorted((distance(head, lens.eye), bike) for bike, head in heads.items()):
        opacity, at = 1.0 - ramp(away_m, NAMES_FADE_M), lens.on_screen(heads[bike])
        if at is None or opacity <= 0.0:
            continue
        name, x, y = world.get(bike, Rider).name.upper(), at[0] * canvas.width, at[1] * canvas.height
        width = min(canvas.measure(name, NAME_SIZE), NAME_ROOM) + 20
        box = Box(x - width / 2, y - 32, width, 24)
        if _is_clear(canvas, box, taken):
            taken.append(box)
            canvas.panel(*box, faded(CYAN, opacity))
            canvas.panel(x - 2, y - 8, 3, 8, faded(CYAN, opacity), slant=0.0)
            canvas.text(name, x - 1, box.middle, NAME_SIZE, faded(BLACK, opacity), Align.CENTRE, NAME_ROOM)


def draw_watching(ui: Painter, race: RemoteRace) -> None:
    canvas, name = ui.canvas, race.world.get(race.watching, Rider).name.upper()
    x, y = canvas.width / 2, canvas.height - 112
    canvas.panel(x - 190, y - 30, 380, 60, GLASS)
    why = "YOU RIDE IN THE NEXT RACE" if race.bike is None else "WAITING FOR THE OTHERS TO FINISH"
    canvas.text(why, x, y + 17, 17, GREY, Align.CENTRE, room=340)
    left, right = (ui.devices.label(each) for each in (MenuAction.LEFT, MenuAction.RIGHT))
    keys = max(ui.keycap(left, x - 176, y - 9, 15), ui.keycap_width(right, 15))
    ui.keycaps([right], x + 180, y - 9, 15)
    canvas.text(f"WATCHING {name}", x, y - 9, 27, AMBER, Align.CENTRE, room=340 - 2 * keys)


def draw_stand_in(ui: Painter) -> None:
    canvas, x, y = ui.canvas, ui.canvas.width / 2, ui.canvas.height - 112
    canvas.panel(x - 190, y - 30, 380, 60, GLASS)
    canvas.text("A RIVAL IS RIDING FOR YOU", x, y - 9, 27, AMBER, Align.CENTRE)
    throttle = ui.devices.label(Action.THROTTLE)
    canvas.text(f"PRESS {throttle}, OR STEER, TO TAKE OVER", x, y + 17, 19, WHITE, Align.CENTRE, room=340)


def _is_clear(canvas: Canvas, box: Box, taken: list[Box]) -> bool:
    """Whether a name is clear of the HUD's panels, and of the nearer names."""
    is_inside = (
        box.x > SIDE_PANELS and box.right < canvas.width - SIDE_PANELS and 70 < box.y < canvas.height - 220
    )
    return is_inside and not any(
        box.x < each.right and each.x < box.right and abs(box.y - each.y) < box.height for each in taken
    )
