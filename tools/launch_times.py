"""Seconds from starting the program to its first picture, as medians of three: `make launch-times`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LAUNCHES = {"title": [], "grid": ["race", "blackpine"]}
UNTIL_FIRST_PICTURE = """
import os, sys, threading, time
from game.cli import main
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as main() would, before this import brings in NumPy
from game.desktop.display import Display
present = Display.present
def stop(display):
    present(display)
    print(time.time(), flush=True)
    for thread in threading.enumerate():
        if thread.name == "sounds":  # a player stays for long enough to have them made, and kept
            thread.join()
    os._exit(0)
Display.present = stop
main(sys.argv[1:])
os._exit(1)
"""


def launch_s(arguments, caches):
    """Every cache that the game can make is in `caches`: compiled Python, compiled shaders, and its own."""
    names = ("PYTHONPYCACHEPREFIX", "MESA_SHADER_CACHE_DIR", "RAMPAGE_HOME")
    env = {"SDL_AUDIODRIVER": "dummy", **os.environ, **{name: str(Path(caches, name)) for name in names}}
    env |= {"PYTHONDONTWRITEBYTECODE": "", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    if sys.platform == "linux" and not env.get("DISPLAY"):
        env["SDL_VIDEODRIVER"] = "offscreen"
    started = time.time()
    shown = subprocess.check_output([sys.executable, "-c", UNTIL_FIRST_PICTURE, *arguments], env=env)
    return float(shown) - started


def main():
    for name, arguments in LAUNCHES.items():
        runs = []
        for _ in range(3):
            with tempfile.TemporaryDirectory() as caches:
                runs.append([launch_s(arguments, caches) for _ in ("cold", "warm")])
        cold_s, warm_s = map(statistics.median, zip(*runs, strict=True))
        print(f"{name:<6}{cold_s:5.2f} s cold, {warm_s:.2f} s warm")


if __name__ == "__main__":
    main()
