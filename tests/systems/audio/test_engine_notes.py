"""Each bike sounds like itself."""

from itertools import combinations

import numpy as np

from components.bike import Bike
from components.sound import SAMPLE_HZ, Sound
from game.base import tuning
from game.race.bikes import bike_spec
from tests.support import roads
from tests.support.listening import clicks
from tests.support.studio import HeardRide


def test_every_engine_is_clean_as_loud_as_the_others_and_of_its_own_timbre():
    spectra, levels = [], []
    for bike in tuning.names("bikes"):
        ride = HeardRide(roads.straight(), {"music": 0.0, "effects": 0.0}, bike_name=bike)
        sound = ride.command(throttle=1.0).play(2.5)
        assert clicks(sound) == []
        power = np.abs(np.fft.rfft(sound[:, 0])) ** 2
        hz = np.fft.rfftfreq(len(sound), 1 / SAMPLE_HZ)
        spectra.append(np.histogram(hz, np.geomspace(40, 7000, 24), weights=power)[0] / power.sum())
        levels.append(sound.std())
    assert max(levels) < 1.3 * min(levels)
    assert min(np.abs(a - b).sum() for a, b in combinations(spectra, 2)) > 0.4


def test_a_rival_is_heard_on_its_own_bike():
    ride = HeardRide(roads.straight(), bikes=2, bike_name="wasp+e1g0b0")
    ride[Bike, ride.bikes[1]].spec = bike_spec("bison")
    ride.play(0.1)
    assert [ride.loops[Sound.PULLING, bike].model for bike in ride.bikes] == ["wasp", "bison"]
