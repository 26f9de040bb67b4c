"""Twelve views of any track, on one sheet in build/: `make views ARGS=TRACK`."""

import argparse
from pathlib import Path

import pygame

from components.weather import TIMES, USUAL
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from game.race.placing import put_rider
from tools.gallery import Shoot

COLUMNS, ROWS, CELL = 3, 4, (640, 360)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("track")
    parser.add_argument("--quality", default="medium")
    parser.add_argument("--camera", default="chase")
    parser.add_argument("--time", choices=TIMES, default=USUAL)
    parser.add_argument("--at", type=float, nargs="+", help="metres along the road; default: evenly spaced")
    options, count = parser.parse_args(), COLUMNS * ROWS
    with headless_gpu() as gpu:
        shoot = Shoot(Studio(gpu, CELL, options.quality), options.track, riders=1, time=options.time)
        spots_m = options.at or [shoot.track.ribbon.length_m * (each + 0.3) / count for each in range(count)]
        sheet = pygame.Surface((COLUMNS * CELL[0], -(-len(spots_m) // COLUMNS) * CELL[1]))
        shoot.hud.visible = False
        shoot.run(3.1)
        for number, at_m in enumerate(spots_m):
            put_rider(shoot.world, shoot.camera.target, at_m, 0.0, 15.0)
            shoot.camera.settled = False
            shoot.run(0.3)
            sheet.blit(
                shoot.picture(options.camera), (number % COLUMNS * CELL[0], number // COLUMNS * CELL[1])
            )
    (path := Path("build", f"views-{shoot.track.id}.png")).parent.mkdir(exist_ok=True)
    pygame.image.save(sheet, path)
    print(path)


if __name__ == "__main__":
    main()
