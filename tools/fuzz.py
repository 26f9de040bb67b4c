"""Give each reader spoilt files, and use whatever it accepts: `make fuzz`.

A case must end in a usable result or in a message that names the file. The seed and its number decide it.
"""

import argparse
import atexit
import gc
import multiprocessing
import os
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import ExitStack, redirect_stderr, suppress
from pathlib import Path

from tools.fuzzing.bombs import BOMBS, MOST_MB, MOST_S

READERS = ("track", "csv", "geojson", "gpx", "kml", "kmz", "tcx", "fit", "osm", "pbf", "hgt")
READERS += ("profile", "replay", "ghost", "checkpoint", "incident")
MEMORY_MB, CASE_CPU_S = 3000, 20
WORKER_CPU_S = 8  # then a fresh one, because the no-op GL driver never frees a scene
STUCK_S = 90  # by the wall's clock, for code that no signal interrupts
ROOT = Path(__file__).resolve().parents[1]
SURROUNDINGS = {
    **{"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "none", "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
    "GALLIUM_NOOP": "1",  # every draw call is made, and no pixel is filled
    **{"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"},  # idle threads would use up the address space
}


class TooSlow(BaseException):
    """No `except Exception` in the game can swallow it."""


def open_reader(name, stack):
    from tests.support.desktop import opened
    from tools.fuzzing import maps, profile, roads, saves

    in_a_window = {"profile": profile.Profile, "replay": saves.Replay, "ghost": saves.Ghost}
    if name in in_a_window:
        return in_a_window[name](stack.enter_context(opened(scenes=name != "profile")))
    others = {"track": roads.Toml, "csv": roads.Csv, "geojson": roads.GeoJson, "gpx": roads.Gpx}
    others |= {"kml": roads.Kml, "kmz": roads.Kmz, "tcx": roads.Tcx, "fit": roads.Fit}
    others |= {"osm": maps.Osm, "pbf": maps.Pbf, "hgt": maps.Hgt}
    return (others | {"checkpoint": saves.Checkpoint, "incident": saves.Incident})[name]()


def judge(reader, dice, path):
    """Either "used", "refused" or a kind of failure, and the details."""
    from game.base.errors import UserError

    try:
        signal.setitimer(signal.ITIMER_PROF, CASE_CPU_S)
        reader.use(dice, path)
    except UserError as error:
        cause = error.__context__
        if isinstance(cause, MemoryError):
            return "out of memory", "".join(traceback.format_exception(cause))
        return "refused" if path.name in str(error) else "a message without the file's name", str(error)
    except (Exception, TooSlow) as error:
        ours = [each for each in traceback.extract_tb(error.__traceback__) if str(ROOT) in each.filename]
        place = f"{Path(ours[-1].filename).relative_to(ROOT)}:{ours[-1].lineno}"
        return f"{type(error).__name__} at {place}", traceback.format_exc()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "used", ""


def judge_bomb(reader, dice, path):
    start_s = time.process_time()
    outcome, details = judge(reader, dice, path)
    spent_s = time.process_time() - start_s
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    is_dear = spent_s > MOST_S or peak_mb > MOST_MB
    return "too dear to refuse" if is_dear else outcome, f"{spent_s:.1f} s and {peak_mb:.0f} MB: {details}"


def work(name, seed, home, pipe):
    """For each number that it is sent, it answers with the file, and then with how that went."""

    def too_slow(*_):
        raise TooSlow

    atexit.register(gc.freeze)  # a pymunk space that Python's last collection frees prints a line per shape
    os.environ.update(SURROUNDINGS, RAMPAGE_HOME=home)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_MB * 2**20,) * 2)
    signal.signal(signal.SIGPROF, too_slow)
    with ExitStack() as stack, suppress(EOFError):
        reader = open_reader(name, stack)
        stack.enter_context(redirect_stderr(stack.enter_context(Path(os.devnull).open("w"))))  # notices
        path = Path(home, reader.name)
        path.parent.mkdir(exist_ok=True)
        while True:
            number, bombs = pipe.recv(), BOMBS.get(name, ()) + getattr(reader, "bombs", ())
            dice, start_s = random.Random(f"{name} {seed} {number}"), time.process_time()
            path.write_bytes(content := bombs[number]() if number < len(bombs) else reader.case(dice))
            pipe.send((path.suffix, content))
            del content
            verdict = (judge_bomb if number < len(bombs) else judge)(reader, dice, path)
            pipe.send((*verdict, time.process_time() - start_s))


def cases(name, seed, numbers):
    """Each one's number, suffix, content, outcome, details and CPU time. A worker that dies is replaced."""
    context, numbers = multiprocessing.get_context("spawn"), iter(numbers)
    while True:
        with tempfile.TemporaryDirectory() as home:
            pipe, far_end = context.Pipe()
            worker = context.Process(target=work, args=(name, seed, home, far_end))
            worker.start()
            far_end.close()
            spent_s = 0.0
            try:
                for number in numbers:
                    pipe.send(number)
                    case = number, *pipe.recv()
                    try:
                        result = pipe.recv() if pipe.poll(STUCK_S) else None
                    except EOFError:
                        result = None
                    yield *case, *(result or ("the worker died or stuck", "", CASE_CPU_S))
                    if result is None or (spent_s := spent_s + result[-1]) > WORKER_CPU_S:
                        break
                else:
                    return
            finally:
                pipe.close()
                worker.join(2.0)
                worker.kill()
                worker.join()


def fuzz(name, options):
    """Returns how many cases failed. The first of each kind is kept."""
    tally, spent_s = Counter(), 0.0
    for number, suffix, content, outcome, details, cpu_s in cases(
        name, options.seed, options.case or range(sys.maxsize)
    ):
        if outcome not in ("used", "refused", *tally):
            path = options.output / f"{name}-{options.seed}-{number}{suffix}"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.with_suffix(".txt").write_text(details, errors="replace")
            print(f"  {path}: {outcome}: {details.strip().splitlines()[-1:]!s:.150}", flush=True)
        tally[outcome] += 1
        if (spent_s := spent_s + cpu_s) >= options.seconds:
            break
    total, used, refused = tally.total(), tally.pop("used", 0), tally.pop("refused", 0)
    summary = f"{used} used, {refused} refused, {tally.total()} failed in {len(tally)} ways"
    print(f"{name}: {total} cases in {spent_s:.0f} s: {summary}", flush=True)
    return tally.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--readers", nargs="+", choices=READERS, default=READERS)
    parser.add_argument("--seconds", type=float, default=60.0, help="of CPU time, for each reader")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--case", type=int, nargs="+", help="run only the cases with these numbers")
    parser.add_argument("--output", type=Path, default=Path("build/fuzz"), help="where failures are kept")
    options = parser.parse_args()
    return int(sum(fuzz(name, options) for name in options.readers) > 0)


if __name__ == "__main__":
    raise SystemExit(main())
