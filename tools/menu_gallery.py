"""A picture of every screen, in a real window's sizes: `make menu-gallery`."""

import argparse
import os
import tempfile
from pathlib import Path
from unittest import mock

import pygame

from tests.support.desktop import launched
from tests.support.hands import LOOP
from tests.support.tour import NAMES, tour

SIZES = {"720p": (1280, 720), "1080p": (1920, 1080), "21x9": (2560, 1080), "4x3": (1024, 768)}


def picture(game):
    renderer = game.window.renderer
    game.stack.ui.age_s += 1.0  # past the slide
    with mock.patch.object(game.window.display, "present"):  # which leaves the picture where it can be read
        game.play(1 / 30, drawing=True)
    pixels = renderer.gpu.context.screen.read((0, 0, *renderer.target.size))
    return pygame.image.frombytes(pixels, renderer.target.size, "RGB", flipped=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=list(SIZES), help=", ".join(SIZES))
    parser.add_argument("--quality", default="medium")
    parser.add_argument("--output", type=Path, default=Path("build/gallery"))
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    os.environ |= {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "none"}
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as home:
            os.environ["RAMPAGE_HOME"] = home
            Path(home, "tracks").mkdir()
            Path(home, "tracks/loop.toml").write_text(LOOP)
            with launched(SIZES[size], scenes=True) as game:
                game.store.set(quality=options.quality)
                for screen in tour(game, "loop", NAMES[list(SIZES).index(size) % len(NAMES)]):
                    pygame.image.save(picture(game), options.output / f"menu-{size}-{screen}.png")
                    print(options.output / f"menu-{size}-{screen}.png", flush=True)


if __name__ == "__main__":
    main()
