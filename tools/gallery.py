"""Pictures to judge the game's look by, all taken from real races: `make gallery`."""

import argparse
import math
from collections.abc import Callable, Iterator
from pathlib import Path

import pygame

from components.bike import Boost, Pedals
from components.clock import TICK_HZ
from components.combat import CrashReason
from components.race import Progress, Rider
from components.track import RoadPosition
from components.view import Pose
from game.base import tuning
from game.desktop.graphics import headless_gpu
from game.desktop.studio import TICKS_PER_FRAME, Studio
from game.race.setup import RaceSetup
from game.session.session import Session
from game.tracks.catalogue import load_track
from systems.rules.crashes import crash
from tools.stunts.scenes import SCENES, film

PLACES, BEFORE_LANDMARK_M = 6, 60.0
SHEET_EVERY_M, SHEET_COLUMNS, SHEET_ROWS, THUMBNAIL = 100.0, 5, 8, (384, 216)
PATIENCE_S = 1200
CLOSE_UP, HELMET_FRAME = pygame.Rect(220, 0, 840, 660), (768, 432)


class Shoot:
    """A race on autopilot, and a camera to point at it."""

    def __init__(self, studio: Studio, track: str, **setup: object) -> None:
        self.studio, self.track = studio, load_track(track)
        view = studio.show(Session(RaceSetup(self.track, players=1, autopilot=True, **setup)))
        self.world, self.camera, self.hud = view.world, view.camera, view.hud

    def run(self, seconds: float) -> None:
        self.studio.run_until(self.world.tick + round(seconds * TICK_HZ))

    def run_until(self, happened: Callable[[], object]) -> None:
        while not happened():
            if self.world.time > PATIENCE_S:
                raise SystemExit("the race ended before the picture could be taken")
            self.run(TICKS_PER_FRAME / TICK_HZ)

    def ride_to(self, distance_m: float) -> None:
        def is_there() -> bool:
            progress, at = (self.world.get(self.camera.target, kind) for kind in (Progress, RoadPosition))
            return bool(progress.finish_time_s or (progress.lap and at.distance_m >= distance_m))

        self.run_until(is_there)

    def cut_to_first(self, kind: type, test: Callable[..., bool] = lambda component: True) -> None:
        """Wait for a rider whose component passes the test, and turn the camera on them."""

        def found() -> list[int]:
            return [entity for entity, _, each in self.world.query(Rider, kind) if test(each)]

        self.run_until(found)
        self.camera.target, self.camera.settled = found()[0], False

    def picture(self, mount: str = "chase") -> pygame.Surface:
        if mount != self.camera.mount:
            self.camera.mount, self.camera.settled = mount, False
        return self.studio.picture()


Pictures = Iterator[tuple[str, pygame.Surface]]


def places(studio: Studio, track: str) -> Pictures:
    shoot = Shoot(studio, track, laps=1, combat=False)
    ribbon, landmarks = shoot.track.ribbon, shoot.track.landmarks
    for number in range(PLACES):
        landmark = landmarks[(2 * number + 1) * len(landmarks) // (2 * PLACES)]
        shoot.ride_to(ribbon.start_m + landmark.rows.start * ribbon.step_m - BEFORE_LANDMARK_M)
        yield f"{shoot.track.id}-{number + 1}", shoot.picture()


def contact_sheets(studio: Studio, track: str) -> Pictures:
    shoot, frames = Shoot(studio, track, laps=1, combat=False), []
    shoot.hud.visible = False
    for step in range(math.ceil((shoot.track.ribbon.length_m - 20) / SHEET_EVERY_M)):
        shoot.ride_to(step * SHEET_EVERY_M)
        frames.append(pygame.transform.smoothscale(shoot.picture(), THUMBNAIL))
        label = studio.renderer.canvas.atlas.fonts.own(18).render(
            f" {step * SHEET_EVERY_M:.0f} ", True, "white", "black"
        )
        frames[-1].blit(label)
    (width, height), on_a_sheet = THUMBNAIL, SHEET_COLUMNS * SHEET_ROWS
    for page, first in enumerate(range(0, len(frames), on_a_sheet), start=1):
        batch = frames[first : first + on_a_sheet]
        sheet = pygame.Surface((SHEET_COLUMNS * width, math.ceil(len(batch) / SHEET_COLUMNS) * height))
        for number, frame in enumerate(batch):
            sheet.blit(frame, (number % SHEET_COLUMNS * width, number // SHEET_COLUMNS * height))
        yield f"sheet-{shoot.track.id}-{page}", sheet


def action(studio: Studio, track: str) -> Pictures:
    shoot = Shoot(studio, track, difficulty="hard", laps=9)
    shoot.hud.visible = False
    shoot.run(4.0)
    shoot.run_until(lambda: abs(shoot.world.get(shoot.camera.target, Pose).lean_rad) < 0.03)
    yield from ((f"bike-{mount}", shoot.picture(mount)) for mount in ("side", "front", "helmet", "chase"))
    shoot.camera.looking_back = True
    yield "bike-look-back", shoot.picture()
    shoot.camera.looking_back, shoot.hud.visible = False, True
    shoot.cut_to_first(Boost, lambda boost: boost.firing)
    shoot.run(0.3)
    yield "boost", shoot.picture()
    shoot.cut_to_first(Pedals, lambda pedals: pedals.brake > 0.5)
    shoot.run(0.3)
    yield "brake", shoot.picture()
    yield "trackside", shoot.picture("trackside")
    shoot.picture()
    crash(shoot.world, shoot.camera.target, CrashReason.UNSEATED)  # a race may well have none of its own
    shoot.run(0.45)
    yield "crash", shoot.picture()


def moves(studio: Studio, track: str) -> Pictures:
    """A strip for each move, cut from the middle of the picture unless it is seen from the helmet."""
    for mount in "chase", "helmet":
        for name, scene in SCENES.items():
            frames = [
                pygame.transform.smoothscale(frame, HELMET_FRAME)
                if mount == "helmet"
                else frame.subsurface(CLOSE_UP)
                for frame in film(studio, load_track(track), scene, mount)
            ]
            width, height = frames[0].size
            strip = pygame.Surface((width * len(frames), height))
            strip.blits([(frame, (number * width, 0)) for number, frame in enumerate(frames)])
            yield f"move-{name}-{mount}-{studio.renderer.preset}", strip


def main() -> None:
    sets = {each.__name__: each for each in (places, contact_sheets, action, moves)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", nargs="*", default=tuning.names("tracks"), help="names or files")
    parser.add_argument("--only", nargs="+", choices=list(sets), default=list(sets))
    parser.add_argument("--quality", default="high", help="low, medium or high")
    parser.add_argument("--output", type=Path, default=Path("build/gallery"))
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    with headless_gpu() as gpu:
        for pictures in (sets[name] for name in options.only):
            studio = Studio(gpu, (768, 432) if pictures is contact_sheets else (1280, 720), options.quality)
            for track in options.tracks if pictures in (places, contact_sheets) else options.tracks[:1]:
                for name, picture in pictures(studio, track):
                    pygame.image.save(picture, options.output / f"{name}.png")
                    print(options.output / f"{name}.png", flush=True)


if __name__ == "__main__":
    main()
