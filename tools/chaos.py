"""Ten minutes of random commands for eight riders on every track: `make chaos [ARGS=SEED]`."""

import sys
from multiprocessing import Pool

from components.events import BikeContact, Crashed, KickLanded, SceneryContact
from tests.support import roads
from tests.support.chaos import ride_at_random

SECONDS = 600


def ride(name, seed):
    ridden = ride_at_random(roads.named(name), SECONDS, seed)
    counts = (
        f"{len(ridden.log[kind])} {kind.__name__}"
        for kind in (SceneryContact, BikeContact, KickLanded, Crashed)
    )
    print(f"{name}: clean after {', '.join(counts)}", flush=True)


if __name__ == "__main__":
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 0
    with Pool() as pool:
        pool.starmap(ride, [(name, seed) for name in roads.BUNDLED], chunksize=1)
