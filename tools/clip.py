"""A parry, a stolen bat and a takedown, as an animated picture: `make clip`."""

import argparse
from pathlib import Path

import pygame
from PIL import Image

from components.bike import Bike
from components.clock import TICK_HZ
from components.combat import Stability, Strike
from game.desktop.graphics import headless_gpu
from game.desktop.studio import Studio
from game.tracks.catalogue import load_track
from tools.stunts.duel import Duel
from tools.stunts.scenes import parry

SIZE, FPS, QUALITY = (720, 405), 20, 62
SETTLING_S, BEFORE_S, BETWEEN_S, AFTER_S = 1.2, 0.25, 0.5, 1.05
EXTRAS_M = (11.0, -4.6), (22.0, 1.0)
LAP_SO_FAR_S = 5.0
SHAKEN = 0.6  # the foe's stability at the start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("track", nargs="?", default="desert")
    parser.add_argument(
        "--start", type=float, default=150.0, help="metres along the track, on a gentle stretch"
    )
    parser.add_argument("--output", type=Path, default=Path("build/clip.webp"))
    options = parser.parse_args()
    with headless_gpu() as gpu:
        studio = Studio(gpu, SIZE, "high")
        frames = _film(
            Duel(studio, load_track(options.track), "bat", extras_m=EXTRAS_M, start_m=options.start)
        )
    options.output.parent.mkdir(parents=True, exist_ok=True)
    frames[0].save(
        options.output, save_all=True, append_images=frames[1:], duration=1000 // FPS, quality=QUALITY
    )
    print(options.output)


def _film(duel: Duel) -> list[Image.Image]:
    frames = []

    def shoot() -> None:
        if duel.world.tick % (TICK_HZ // FPS) == 0:
            frames.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(duel.studio.picture(), "RGB")))

    duel.arm(foe="bat")
    duel.ride.race.head_start_s = LAP_SO_FAR_S
    duel.run(SETTLING_S)
    duel.on_tick, duel.ride[Stability, duel.foe].value = shoot, SHAKEN
    duel.run(BEFORE_S)
    for _ in parry(duel):
        pass
    duel.run(BETWEEN_S)
    while duel.ride[Bike, duel.foe].ridden:
        duel.strike(duel.hero)
        duel.until(lambda: not duel.ride[Strike].is_coming)
    duel.hold(duel.hero, boost=True)
    duel.run(AFTER_S)
    return frames


if __name__ == "__main__":
    main()
