"""Record a race through SDL's disk driver, and measure what was played: `python -m tools.sound_check`."""

import argparse
import os
import time
import wave
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from components.bike import Gearbox
from components.sound import SAMPLE_HZ
from game.modes.quick import QuickRace
from game.race.setup import RaceSetup
from game.screens.loader import RaceEntry
from game.screens.routes import open_game
from game.tracks.catalogue import load_track
from systems.audio.speaker import FRAME_BYTES
from systems.schedule import Phase
from tests.support.listening import clicks, dropouts

FOLDER = Path("build/sound-check")
RAW = FOLDER / "race.raw"
HITCH_EVERY_S = 5.0
FIRINGS_PER_TURN = 2
TRIAL_CUTS = 50


@dataclass
class Run:
    first_frame: int = 0  # of the recording: what comes before is the game loading
    last_frame: int = 0
    frames_s: list[float] = field(default_factory=list)
    dials: list[tuple[float, float, int]] = field(default_factory=list)  # time in the recording, rpm, gear
    cpu_s: float = 0.0

    def start_timing(self, world, dt):
        self.cpu_s -= time.thread_time()

    def stop_timing(self, world, dt):
        self.cpu_s += time.thread_time()


def recorded_frames():
    return RAW.stat().st_size // FRAME_BYTES


def race(options):
    os.environ |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(RAW)}
    os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
    setup = RaceSetup(load_track(options.track), players=1, autopilot=True)
    os.environ["RAMPAGE_HOME"] = str(FOLDER / "home")  # for the stock volumes
    with open_game((1280, 720), quality="low") as game:
        game.stack.push(screen := game.race_screen(RaceEntry(QuickRace(), setup, options.track)))
        window, view, run = game.window, screen.view, Run()
        window.renderer.target.drawing = options.fps is None
        while window.audio.playback.mixer is None:
            time.sleep(0.05)
        window.frame(0.0)  # the first compiles the shaders, which is loading rather than racing
        window.frame(0.0)
        view.schedule.add_system(run.start_timing, Phase.CAMERA)
        view.schedule.add_system(run.stop_timing, Phase.AUDIO)
        run.first_frame, last, hitch_due_s = recorded_frames(), time.perf_counter(), HITCH_EVERY_S
        while (elapsed_s := sum(run.frames_s)) < options.seconds:
            window.frame(run.frames_s[-1] if run.frames_s else 0.0)
            gearbox = view.world.get(view.camera.target, Gearbox)
            run.dials.append(((recorded_frames() - run.first_frame) / SAMPLE_HZ, gearbox.rpm, gearbox.gear))
            shortest_s = 1 / options.fps if options.fps else 0.0
            if elapsed_s > hitch_due_s:
                shortest_s, hitch_due_s = options.hitch_ms / 1000, hitch_due_s + HITCH_EVERY_S
            time.sleep(max(last + shortest_s - time.perf_counter(), 0.0))
            run.frames_s.append(time.perf_counter() - last)
            last += run.frames_s[-1]
        run.last_frame = recorded_frames()
    return run


def cuts_found(sound):
    """How good the click detector is on this recording: cut 10 ms out here and there, and ask it."""
    starts = np.linspace(SAMPLE_HZ, len(sound) - SAMPLE_HZ, TRIAL_CUTS).astype(int)
    return sum(
        bool(clicks(np.concatenate([sound[at - 4800 : at], sound[at + 480 : at + 5280]]))) for at in starts
    )


def report(run, sound):
    """Returns whether all is well."""
    run_s, recorded_s, peak = sum(run.frames_s), len(sound) / SAMPLE_HZ, np.abs(sound).max()
    sound = sound[np.flatnonzero(sound.any(axis=1))[0] :]
    clipped, breaks, gaps = np.count_nonzero(np.abs(sound) >= 1.0), clicks(sound), dropouts(sound)
    figures = {
        "frames": f"{len(run.frames_s) / run_s:.0f} a second, the longest {1000 * max(run.frames_s):.0f} ms",
        "recorded": f"{recorded_s:.2f} s of a {run_s:.2f} s run ({recorded_s / run_s - 1:+.1%})",
        "peak": f"{peak:.3f} of full scale; RMS {20 * np.log10(sound.std()):.1f} dB",
        "clipped samples": clipped,
        "discontinuities": f"{len(breaks)} (of {TRIAL_CUTS} trial cuts, {cuts_found(sound)} were found)",
        "dropouts": len(gaps),
        "AUDIO phase": f"{run.cpu_s / run_s:.1%} of a core",
    }
    for name, figure in figures.items():
        print(f"{name:<17}{figure}")
    for kind, moments in ("discontinuity", breaks), ("dropout", gaps):
        for at_s in moments[:10]:
            print(f"  {kind} at {at_s:.3f} s")
    return not (clipped or breaks or gaps) and abs(recorded_s / run_s - 1) < 0.05


def plot(run, sound, path):
    mono = sound.mean(axis=1) + np.random.default_rng(0).normal(0, 1e-7, len(sound))  # silence has no dB
    figure = Figure(figsize=(18, 10), layout="constrained")
    whole, engine = figure.subplots(2, sharex=True, height_ratios=(1, 2))
    for axes, top_hz, size, floor_db in (whole, 12000, 1024, -100), (engine, 1000, 4096, -70):
        axes.specgram(
            mono,
            NFFT=size,
            Fs=SAMPLE_HZ,
            noverlap=size * 3 // 4,
            cmap="magma",
            vmin=floor_db,
            vmax=-30,
        )
        axes.set(ylim=(0, top_hz), ylabel="Hz")
    seconds, rpm, gears = np.array(run.dials).T
    hz_per_rpm = FIRINGS_PER_TURN / 60
    engine.plot(seconds, rpm * hz_per_rpm, "c:", label="the dial's rpm, as firings a second")
    for shift in np.flatnonzero(np.diff(gears)) + 1:
        engine.text(seconds[shift], 20, f"{gears[shift]:.0f}", color="cyan", size=14)
    engine.secondary_yaxis("right", (lambda hz: hz / hz_per_rpm, lambda rpm: rpm * hz_per_rpm)).set_ylabel(
        "rpm"
    )
    engine.set_xlabel("seconds, with the gear at each shift")
    engine.legend(loc="upper left")
    figure.savefig(path)


def save_wav(sound, path):
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, SAMPLE_HZ, 0, "NONE", ""))
        file.writeframes((sound * 32767).astype("<i2").tobytes())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("track", nargs="?", default="blackpine")
    parser.add_argument("--seconds", type=float, default=30.0)
    parser.add_argument("--hitch-ms", type=float, default=200.0, help="the length of one frame in every 5 s")
    parser.add_argument("--fps", type=float, help="draw nothing and run at this rate, as a fast GPU would")
    options = parser.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    run = race(options)
    sound = np.fromfile(RAW, "<f4").reshape(-1, 2)[run.first_frame : run.last_frame]
    RAW.unlink()
    passed = report(run, sound)
    plot(run, sound, FOLDER / "spectrogram.png")
    save_wav(sound, FOLDER / "race.wav")
    print(f"wrote {FOLDER}/spectrogram.png and race.wav")
    return 0 if passed else 1


if __name__ == "__main__":
    raise SystemExit(main())
