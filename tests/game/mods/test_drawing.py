"""What mods add to the picture is in the picture."""

import numpy as np
import pygame
import pytest

from components.art import Art
from components.view import Hud
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from systems.render.hud.renderer import zoom_of
from tests.support import roads
from tests.support.modding import ModRide

SCENE = """
    def draw(world, pen):
        pen.box(0, 300, 100, 100, (0, 0, 255))
        pen.bar(0, 500, 100, 10, 0.5), pen.disc(50, 520, 5), pen.text("A", 50, 540), pen.label("B", Vec(0))
        pen.ring(world.get(pen.bike, Body).position, 1.5, (0, 255, 0), width_m=0.3)
    def start(world):
        world.spawn(Prop(50, 3), Look("all", (255, 0, 255), scale=2))
        world.spawn(Prop(50, 90), Look("all"))
    def register(app):
        hull = Hull([(-1, 0, 1, 1), (1, 0, 1, 1)], gloss=1)
        rest = [Ball((1, 1, 1), colour=(9, 9, 9)), Rod((1, 0, 0), (1, 1, 0), 0.1, mirrored=True), hull]
        app.add_model("all", [Box((2, 2, 2), (0, 2, 0), glows=True), *rest])
        app.on_race_start(start)
        app.on_draw(draw)
        app.add_system(lambda world, dt: announce(world, "Hello"), Phase.AI)
"""
RED_SKY = """
    def register(app):
        red = dict.fromkeys(("zenith", "haze", "glow", "cloud"), (255, 0, 0))
        app.add_theme("red", {"sky": red, "land": {"asphalt": (0, 0, 0)}})
        app.use_theme("red")
"""


def shares(picture):
    """Of the pixels that are strongly blue, green, magenta and red."""
    pixels = pygame.surfarray.array3d(picture).reshape(-1, 3).astype(int)
    wanted = (0, 0, 255), (0, 255, 0), (255, 0, 255), (255, 0, 0)
    return [np.mean(np.abs(pixels - colour).max(axis=1) < 90) for colour in wanted]


@pytest.mark.parametrize("quality", ["low", pytest.param("high", marks=pytest.mark.slow)])
def test_props_marks_lines_banners_and_light_come_and_go_with_the_mod(tmp_path, quality):
    ride = ModRide(tmp_path, SCENE, track=roads.oval())
    with headless_gpu() as gpu:
        studio = Studio(gpu, (320, 180), quality)
        studio.show(ride.session)
        studio.run_until(8)
        *drawn, red_before = shares(studio.picture())
        ride.edit(RED_SKY)
        *left, red = shares(studio.picture())
    assert not ride.mods.failures
    assert all(before > after + 0.002 for before, after in zip(drawn, left, strict=True))
    assert red > red_before + 0.03
    assert ride.world.single(Hud).banner == "Hello"


def test_marks_are_at_the_huds_own_zoom_in_a_split_screen(tmp_path):
    code = "def register(app): app.on_draw(lambda world, pen: pen.box(0, 0, 10, 10))"
    ride = ModRide(tmp_path, code, bikes=2)
    with headless_gpu() as gpu:
        studio = Studio(gpu, (320, 180), "low")
        view = studio.show(ride.session)
        studio.picture()
        studio.renderer.canvas.begin((0, 0, 160, 180), zoom_of(view.hud))
        widths = [sketch.width for sketch in ride.world.single(Art).sketches.values()]
        assert widths == [studio.renderer.canvas.width] * 2
