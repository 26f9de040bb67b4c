"""A few seconds around a kick, as an animated picture: `make clip`."""

import argparse
from pathlib import Path

import pygame
from PIL import Image

from components.combat import Strike, StrikePhase
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from tools.gallery import Shoot

SIZE, FPS, BEFORE_S, AFTER_S = (720, 405), 20, 1.6, 1.9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("track", nargs="?", default="desert")
    parser.add_argument("--after", type=float, default=14.0, help="show the first kick from this second on")
    parser.add_argument("--output", type=Path, default=Path("build/clip.webp"))
    options = parser.parse_args()
    with headless_gpu() as gpu:
        studio = Studio(gpu, SIZE, "high")
        rehearsal = Shoot(studio, options.track)
        rehearsal.run(options.after)
        rehearsal.cut_to_first(Strike, lambda kick: kick.phase is StrikePhase.ACTIVE and bool(kick.landed_on))
        shoot, frames = Shoot(studio, options.track), []  # the same seed, so the same race
        shoot.camera.target = rehearsal.camera.target
        shoot.run(rehearsal.world.time - BEFORE_S)
        for _ in range(round((BEFORE_S + AFTER_S) * FPS)):
            frames.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(shoot.picture(), "RGB")))
            shoot.run(1 / FPS)
    options.output.parent.mkdir(parents=True, exist_ok=True)
    frames[0].save(options.output, save_all=True, append_images=frames[1:], duration=1000 // FPS, quality=68)
    print(options.output)


if __name__ == "__main__":
    main()
