"""Ten minutes of random commands for eight riders on every track: `python -m tools.soak [SEED]`."""

import sys
from multiprocessing import Pool

from components.events import BikeContact, Crashed, KickLanded, SceneryContact
from tests.support import roads
from tests.support.chaos import ride_at_random

SECONDS = 600


def soak(name, seed):
    ride = ride_at_random(roads.named(name), SECONDS, seed)
    counts = (
        f"{len(ride.log[kind])} {kind.__name__}"
        for kind in (SceneryContact, BikeContact, KickLanded, Crashed)
    )
    print(f"{name}: clean after {', '.join(counts)}", flush=True)


if __name__ == "__main__":
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 0
    with Pool() as pool:
        pool.starmap(soak, [(name, seed) for name in roads.BUNDLED], chunksize=1)
