"""Every bike close up, from all round: `make bike-gallery`."""

import argparse
from dataclasses import replace
from pathlib import Path

import pygame

from components.bike import Boost
from components.race import Rider
from components.view import Pose, ViewRules
from game.base import tuning
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from game.race.bikes import bike_spec, change_bike
from game.race.setup import RaceSetup
from game.session.session import Session
from tests.support import roads

SIZE = 620, 440
BEARINGS_DEG = 90.0, 142.0, 35.0, 0.0  # the last is tucked in and boosting


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bikes", nargs="*", default=tuning.names("bikes"))
    parser.add_argument("--quality", default="high")
    parser.add_argument("--livery", type=int, default=0, help="of the first bike; the others take the next")
    parser.add_argument("--output", type=Path, default=Path("build/gallery/bikes.png"))
    options = parser.parse_args()
    sheet = pygame.Surface((SIZE[0] * len(BEARINGS_DEG), SIZE[1] * len(options.bikes)))
    with headless_gpu() as gpu:
        studio = Studio(gpu, SIZE, options.quality)
        view = studio.show(Session(RaceSetup(roads.oval(), riders=1, players=1, autopilot=True)), "side")
        world, camera = view.world, view.camera
        view.hud.visible, mounts = False, world.single(ViewRules).cameras
        studio.run_until(40)
        for row, bike in enumerate(options.bikes):
            change_bike(world, camera.target, bike_spec(bike))
            world.get(camera.target, Rider).livery = options.livery + row
            for column, bearing_deg in enumerate(BEARINGS_DEG):
                mounts["side"] = replace(
                    mounts["side"],
                    bearing_deg=bearing_deg,
                    behind_m=2.1 if bearing_deg else 2.6,
                    height_m=0.45,
                )
                world.get(camera.target, Boost).firing = not bearing_deg
                world.get(camera.target, Pose).tuck, camera.settled = float(not bearing_deg), False
                sheet.blit(studio.picture(), (column * SIZE[0], row * SIZE[1]))
    options.output.parent.mkdir(parents=True, exist_ok=True)
    pygame.image.save(sheet, options.output)
    print(options.output)


if __name__ == "__main__":
    main()
