"""Lines and labels at places in the world, drawn over the scene and under the panels."""

import math
from collections.abc import Sequence
from itertools import pairwise

from pyglm import glm
from pyglm.glm import dvec3, dvec4
from slimgui import imgui

from components.view import Camera, Ink
from game.inspector.style import PANEL, packed
from systems.render.overlay.canvas import faded
from systems.render.pipeline.lens import NEAR_M, Lens

ScreenPoint = tuple[float, float]
CIRCLE = [(math.cos(math.tau * step / 32), math.sin(math.tau * step / 32)) for step in range(33)]


class Gizmos:
    def __init__(self, camera: Camera, size: tuple[int, int], scale: float) -> None:
        lens = Lens(camera, size)
        left, bottom, width, height = (each / scale for each in lens.viewport)
        self.eye, self._up = lens.eye, camera.orientation * dvec3(0, 1, 0)
        self._matrix = lens.from_eye * glm.translate(-lens.eye)
        self._middle = left + width / 2, size[1] / scale - bottom - height / 2
        self._half = width / 2, height / 2
        self._pen = imgui.get_background_draw_list()
        top = self._middle[1] - height / 2
        self._pen.push_clip_rect((left, top), (left + width, top + height))  # its share of a split screen
        self._labels: list[tuple[tuple[float, float, float, float], str, Ink]] = []

    def project(self, point: dvec3) -> ScreenPoint | None:
        clip = self._matrix * dvec4(point, 1.0)
        return self._flat(clip) if clip.w > NEAR_M else None

    def size_of(self, metres: float, at: dvec3) -> float:
        foot, top = self.project(at), self.project(at + self._up * metres)
        return math.dist(foot, top) if foot and top else 0.0

    def line(self, start: dvec3, end: dvec3, ink: Ink, width: float = 1.5) -> None:
        self.path((start, end), ink, width)

    def path(self, points: Sequence[dvec3], ink: Ink, width: float = 1.5) -> None:
        clips, colour = [self._matrix * dvec4(point, 1.0) for point in points], packed(ink)
        if all(clip.w > NEAR_M for clip in clips):
            self._pen.add_polyline([self._flat(clip) for clip in clips], colour, imgui.DrawFlags.NONE, width)
            return
        for ends in pairwise(clips):
            near, far = sorted(ends, key=lambda clip: clip.w)
            if far.w > NEAR_M:
                if near.w < NEAR_M:
                    near = glm.mix(near, far, (NEAR_M - near.w) / (far.w - near.w))
                self._pen.add_line(self._flat(near), self._flat(far), colour, width)

    def face(self, corners: Sequence[dvec3], ink: Ink, opacity: float = 0.16) -> None:
        """A tinted quadrilateral, with its outline."""
        flat = [at for corner in corners if (at := self.project(corner))]
        if len(flat) == 4:
            self._pen.add_quad_filled(flat[0], flat[1], flat[2], flat[3], packed(faded(ink, opacity)))
        self.path([*corners, corners[0]], ink)

    def circle(self, centre: dvec3, one_way: dvec3, other_way: dvec3, ink: Ink) -> None:
        """`one_way` and `other_way` are radii at right angles."""
        self.path([centre + one_way * cos + other_way * sin for cos, sin in CIRCLE], ink)

    def arrow(self, start: dvec3, along: dvec3, ink: Ink) -> None:
        tail, tip = self.project(start), self.project(start + along)
        if tail and tip and (length := math.dist(tail, tip)) > 4.0:
            x, y = ((to - origin) / length * min(length, 10.0) for origin, to in zip(tail, tip, strict=True))
            neck = tip[0] - x, tip[1] - y
            self._pen.add_line(tail, neck, packed(ink), 2.5)
            wings = (neck[0] + y / 2, neck[1] - x / 2), (neck[0] - y / 2, neck[1] + x / 2)
            self._pen.add_triangle_filled(tip, *wings, packed(ink))

    def dot(self, point: dvec3, ink: Ink, radius: float = 3.5) -> None:
        if at := self.project(point):
            self._pen.add_circle_filled(at, radius, packed(ink))

    def brackets(self, point: dvec3, radius_m: float, ink: Ink) -> None:
        if at := self.project(point):
            half = max(self.size_of(radius_m, point), 12.0)
            for across, down in (-1, -1), (1, -1), (1, 1), (-1, 1):
                x, y, arm = at[0] + across * half, at[1] + down * half, min(half / 2, 14.0)
                corner = [(x - across * arm, y), (x, y), (x, y - down * arm)]
                self._pen.add_polyline(corner, packed(ink), imgui.DrawFlags.NONE, 2.0)

    def label(self, point: dvec3, text: str, ink: Ink) -> None:
        """Above the point, and above any label that is already there."""
        if not (at := self.project(point)):
            return
        width, height = imgui.calc_text_size(text)
        left, right, bottom = at[0] - width / 2 - 4, at[0] + width / 2 + 4, at[1]
        for other in sorted((box for box, _, _ in self._labels), key=lambda box: -box[3]):
            if left < other[2] and right > other[0] and other[1] < bottom < other[3] + height + 4:
                bottom = other[1] - 1
        top = bottom - height - 4
        self._labels.append(((left, top, right, bottom), text, ink))
        if bottom < at[1]:
            self._pen.add_line((at[0], bottom), at, packed(faded(ink, 0.4)))

    def finish(self) -> None:
        """Labels go on last, so that no line crosses them."""
        for box, text, ink in self._labels:
            self._pen.add_rect_filled(box[:2], box[2:], packed(faded(PANEL, 0.85)), 3.0)
            self._pen.add_text((box[0] + 4, box[1] + 2), packed(ink), text)
        self._pen.pop_clip_rect()

    def _flat(self, clip: dvec4) -> ScreenPoint:
        return (
            self._middle[0] + clip.x / clip.w * self._half[0],
            self._middle[1] - clip.y / clip.w * self._half[1],
        )
