import math

import pytest
from pyglm.glm import dvec3

from components.bike import Gearbox
from components.body import Body
from components.combat import CrashReason, Side
from components.events import BikeContact, Crashed, Finished, KickLanded, LapCompleted
from components.race import Progress
from components.sound import Sound
from systems.audio.hearing import doppler
from systems.snapshot import state_hash
from tests.support import roads
from tests.support.listening import strongest_hz
from tests.support.ride import Ride
from tests.support.studio import RULES, HeardRide

ENGINE_ONLY = {"music": 0.0, "effects": 0.0}


def test_the_engine_follows_the_dial_in_every_gear():
    ride = HeardRide(roads.straight(), ENGINE_ONLY)
    for gear, kmh in enumerate([50, 90, 125, 155, 185, 200], start=1):
        ride.put(50, kmh=kmh).command(throttle=0.1).play(0.5)
        heard, gearbox = ride.play(0.2), ride[Gearbox]
        assert gearbox.gear == gear
        assert strongest_hz(heard, 280, 520) == pytest.approx(gearbox.rpm / 30, rel=0.02)
    assert len(ride.cued(Sound.SHIFT)) == 5


def test_shutting_the_throttle_is_quieter_and_crackles_for_a_while():
    ride = HeardRide(roads.straight(), ENGINE_ONLY).put(50, kmh=200).command(throttle=1.0)
    ride.play(0.6)
    pulling = ride.play(0.2).std()
    assert ride.gain(Sound.CRACKLE) < 0.01
    ride.command().play(0.2)
    assert ride.gain(Sound.CRACKLE) > 0.5
    ride.play(2.5, 0.25)
    assert ride.gain(Sound.CRACKLE) < 0.1
    assert ride.play(0.2).std() < 0.7 * pulling


def test_the_nearest_rivals_are_heard_on_their_own_sides_and_fainter_with_distance():
    ride = HeardRide(roads.straight(), bikes=5).put(300)
    _, left, right, far, farther = ride.bikes
    for bike, distance_m, lateral_m in (left, 300, -3), (right, 305, 5), (far, 330, 0), (farther, 260, 0):
        ride.put(distance_m, lateral_m, bike=bike)
    ride.play(0.1)
    heard = {source: tone for (sound, source), tone in ride.loops.items() if sound is Sound.PULLING}
    assert farther not in heard
    assert heard[left].pan < -0.5 < 0.4 < heard[right].pan
    assert heard[left].gain > heard[right].gain > heard[far].gain > 0


def test_doppler_raises_what_approaches_and_leaves_a_pack_alone():
    ear, source = Body(1.0), Body(1.0, position=dvec3(0, 0, -20), velocity=dvec3(0, 0, 34.3))
    assert doppler(RULES.hearing, ear, source) == pytest.approx(1 / 0.9)
    ear.velocity = source.velocity
    assert doppler(RULES.hearing, ear, source) == pytest.approx(1)


def test_a_passing_rival_falls_in_pitch():
    ride = HeardRide(roads.straight(), bikes=2).put(300)
    rival, pitches = ride.bikes[1], []
    ride.put(250, 4, kmh=180, bike=rival)
    for seconds in 0.7, 0.8:
        ride.play(seconds)
        pitches.append(ride.loops[Sound.PULLING, rival].rpm / ride[Gearbox, rival].rpm)
    assert pitches == pytest.approx([1.15, 0.88], abs=0.04)


def sounding(ride):
    loops = Sound.WIND, Sound.SQUEAL, Sound.GRAVEL, Sound.SCRAPE, Sound.BOOST
    return {sound for sound in loops if ride.gain(sound) > 0.1}


@pytest.mark.parametrize(
    ("place", "held", "sounds", "motors"),
    [
        ({"kmh": 0}, {}, set(), (False, False)),
        ({"kmh": 150}, {"throttle": 1.0}, {Sound.WIND}, (False, False)),
        ({"kmh": 150}, {"throttle": 1.0, "boost": True}, {Sound.WIND, Sound.BOOST}, (True, False)),
        ({"kmh": 70}, {"steer": 1.0, "rear_brake": True}, {Sound.SQUEAL}, (False, True)),
        ({"kmh": 60, "lateral_m": 7.7}, {}, {Sound.GRAVEL}, (False, True)),
        ({"kmh": 60, "lateral_m": 12}, {}, {Sound.GRAVEL}, (True, False)),
    ],
)
def test_the_ride_is_heard_and_felt(place, held, sounds, motors):
    ride = HeardRide(roads.straight()).put(100, **place).command(**held)
    ride.play(0.4)
    assert sounding(ride) == sounds
    assert (ride.rumble.heavy > 0.1, ride.rumble.light > 0.1) == motors
    assert len(ride.cued(Sound.IGNITE)) == (Sound.BOOST in sounds)


def test_a_barrier_knocks_and_then_scrapes():
    track = roads.straight()
    ride = HeardRide(track).put(100, track.ribbon.verge[0, 1] - 1.5, kmh=100, heading_deg=10)
    ride.command(throttle=1.0, steer=0.3).play(0.6)
    assert [tone.gain > 0.5 for tone in ride.cued(Sound.IMPACT)].count(True) == 1
    assert Sound.SCRAPE in sounding(ride)


def test_a_kick_whooshes_and_lands_on_its_side():
    ride = HeardRide(roads.straight(), bikes=2).put(100, -1)
    ride.put(100, -2, bike=ride.bikes[1]).command(kick_left=True).play(0.4)
    assert [tone.pan < 0 for tone in ride.cued(Sound.WHOOSH) + ride.cued(Sound.HIT)] == [True, True]


def test_the_countdown_is_three_counts_and_a_go():
    ride = HeardRide(roads.straight(), countdown=True)
    ride.play(4.0, 0.125)
    assert [tone.sound for tone in ride.cues] == [Sound.COUNT] * 3 + [Sound.GO]


@pytest.mark.parametrize(
    ("event", "sound", "is_felt"),
    [
        (lambda own, other: KickLanded(other, own, Side.LEFT), Sound.HIT, True),
        (lambda own, other: BikeContact(other, own, 8.0, 900.0), Sound.IMPACT, True),
        (lambda own, other: Crashed(own, CrashReason.OBSTACLE, None), Sound.CRASH, True),
        (lambda own, other: Crashed(other, CrashReason.OBSTACLE, None), Sound.CRASH, False),
        (lambda own, other: LapCompleted(own, 1, 60.0), Sound.LAP, False),
        (lambda own, other: Finished(own), Sound.FINISH, False),
        (lambda own, other: Finished(other), None, False),
    ],
)
def test_an_event_in_the_first_tick_of_a_slow_frame_is_heard_once(event, sound, is_felt):
    ride = HeardRide(roads.straight(), bikes=2)
    ride.play(0.1)
    ride.cues.clear()
    ride.happen(event(*ride.bikes))
    ride.play(0.125, 0.125)
    assert (min(ride.rumble.heavy, ride.rumble.light) > 0.5) == is_felt
    ride.play(0.75, 0.125)
    assert [tone.sound for tone in ride.cues] == ([sound] if sound else [])
    assert ride.rumble.heavy < 0.02


def test_rumble_ends_with_the_riders_race():
    ride = HeardRide(roads.straight()).put(100, 12, kmh=60)
    ride.play(0.1)
    assert ride.rumble.heavy > 0.1
    ride[Progress].finish_time_s = 1.0
    ride.play(0.05)
    assert ride.rumble.heavy == 0


def test_a_gearbox_that_reads_nan_is_silent_and_then_recovers():
    ride = HeardRide(roads.straight(), ENGINE_ONLY)
    ride[Gearbox].rpm = math.nan
    ride.schedule.frame(ride.world, 0.05)
    ride.tape.run(0.05)
    assert not ride.tape.sound.any()
    ride.play(0.3)
    assert ride.play(0.2).std() > 0.01


def test_listening_does_not_change_the_race():
    heard, unheard = HeardRide(roads.oval(), rivals=3), Ride(roads.oval(), rivals=3)
    heard.play(2.0, 0.125)
    assert state_hash(heard.world) == state_hash(unheard.run(2.0).world)


@pytest.mark.parametrize(("kmh", "heard"), [(0, [True, False]), (150, [True, True])])
def test_rain_is_heard_at_rest_and_spray_at_speed(kmh, heard):
    ride = HeardRide(roads.straight(), weather="rain").put(100, kmh=kmh)
    ride.play(0.3)
    assert [ride.gain(sound) > 0.1 for sound in (Sound.RAIN, Sound.SPRAY)] == heard
