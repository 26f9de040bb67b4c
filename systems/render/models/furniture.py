"""What lines the road. Each model's +X points at it."""

from systems.render.models.mesh import Mesh, Paint, merge
from systems.render.models.palette import AMBER, DARK, IRON, RED, STEEL, TIMBER, WHITE
from systems.render.models.shapes import beam, block, box, lathe, panel

WIRE_HOOKS = ((-0.95, 8.0), (0.95, 8.0))  # on a pole: x, y


def street_lamp(near: bool) -> Mesh:
    mast = [beam((0, -1, 0), (0, 7.4, 0), 0.2), beam((0, 7.3, 0), (1.2, 8.3, 0), 0.15)]
    mast += [beam((1.15, 8.28, 0), (3.2, 8.5, 0), 0.13), box((3.6, 8.52, 0), (1.2, 0.16, 0.45))]
    return merge(merge(mast).painted(IRON), box((3.6, 8.4, 0), (1.0, 0.12, 0.36)).painted(paint=Paint.NEON))


def pole(near: bool) -> Mesh:
    timber = [lathe([(0.18, -1.5), (0.12, 8.4), (0.0, 8.4)], 5), box((0, 7.75, 0), (2.3, 0.16, 0.14))]
    insulators = merge(box((x, y - 0.08, 0), (0.1, 0.2, 0.1)) for x, y in WIRE_HOOKS)
    return merge(merge(timber).painted(TIMBER), insulators.painted(WHITE))


def marker(near: bool) -> Mesh:
    post = block(0, 0, 0.16, 0.08, 1.15, -0.5).painted(WHITE)
    return merge(post, box((0, 0.92, 0), (0.18, 0.24, 0.1)).painted(RED, Paint.GLOWING))


def snow_pole(near: bool) -> Mesh:
    bands = [(-0.6, 1.3, WHITE), (1.3, 1.8, RED), (1.8, 2.3, WHITE), (2.3, 2.8, RED)]
    return merge(lathe([(0.06, low), (0.06, high)], 4).painted(colour) for low, high, colour in bands)


def chevron_right(near: bool) -> Mesh:
    arms = [
        [(-0.42, 2.25), (0.02, 1.75), (0.46, 1.75), (0.02, 2.25)],
        [(0.02, 1.75), (-0.42, 1.25), (0.02, 1.25), (0.46, 1.75)],
    ]
    arrow = merge(panel([(x, y, 0.07) for x, y in arm]) for arm in arms).painted(DARK)
    board = box((0, 1.75, 0), (1.3, 1.25, 0.04)).painted(AMBER, Paint.GLOWING)
    back = merge(box((0, 0.3, -0.1), (0.1, 2.6, 0.08)), box((0, 1.75, -0.04), (1.36, 1.31, 0.06)))
    return merge(back.painted(STEEL), board, arrow).turned(90)


def chevron_left(near: bool) -> Mesh:
    return chevron_right(near).scaled(1, 1, -1)
