import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.sound import SAMPLE_HZ, Sound, Tone
from components.view import FrameBudget
from systems.audio.playback import FORECAST_FRAMES, LEAD_FRAMES
from systems.audio.speaker import open_speaker
from tests.support import roads
from tests.support.listening import clicks, dropouts
from tests.support.studio import HeardRide, bank

MUSIC_ONLY = {"master": 1.0, "music": 0.5, "engine": 0.0, "effects": 0.0}
FRAMES_S = st.lists(st.sampled_from([1 / 120, 1 / 60, 1 / 30, 1 / 15, 0.2, 0.4]), min_size=6, max_size=12)


def alone(**volumes):
    return HeardRide(roads.straight(), volumes).command(throttle=1.0)


@settings(max_examples=12)
@given(FRAMES_S)
def test_uneven_frames_leave_no_click_and_no_gap(frames_s):
    ride = alone()
    for frame_s in frames_s:
        ride.play(frame_s, frame_s)
    sound = ride.tape.sound[LEAD_FRAMES:]
    assert clicks(sound) == dropouts(sound) == []


@settings(max_examples=12)
@given(FRAMES_S, st.sampled_from([0.0, 0.01, 0.03]))
def test_the_music_keeps_exact_time_even_if_the_device_overtakes_the_mixing(frames_s, mixing_s):
    ride = alone(**MUSIC_ONLY)
    ride.play(0.4)
    unhurried = ride.tape.held
    ride.tape.held = lambda: ride.tape.run(mixing_s) or unhurried()
    for frame_s in frames_s:
        ride.play(frame_s, frame_s)
    heard, faded_in = ride.tape.sound[LEAD_FRAMES:], SAMPLE_HZ // 3
    music = 0.5 * bank().find(Tone(Sound.MUSIC))[0].T[: len(heard)]
    assert np.abs(heard - music)[faded_in:].max() < 1e-3


def test_a_stall_longer_than_the_forecast_fades_out_and_back_in():
    ride = alone()
    ride.play(0.5)
    ride.tape.run(2 * FORECAST_FRAMES / SAMPLE_HZ)
    assert ride.play(0.3).std() > 0.05
    assert len(dropouts(ride.tape.sound[LEAD_FRAMES:])) == 1
    assert clicks(ride.tape.sound) == []


def test_a_cue_does_not_wait_behind_what_is_queued():
    ride = HeardRide(roads.straight(), {"engine": 0.0, "music": 0.0})
    ride.play(2.0)
    ride.listener.cues.append(Tone(Sound.HIT))
    heard = ride.play(0.05).any(axis=1)
    assert np.argmax(heard) == pytest.approx(LEAD_FRAMES, abs=5)


def test_pausing_fades_the_race_but_not_the_menu():
    ride = alone(music=0.0)
    ride.play(1.0)
    ride.listener.cues.append(Tone(Sound.CRASH))
    ride.play(0.05)
    ride.listener.paused = True
    assert ride.play(0.05).std() > 0.02
    ride.play(0.3)
    assert np.abs(ride.play(0.1)).max() < 1e-3
    ride.listener.cues.append(Tone(Sound.MENU_MOVE))
    assert np.abs(ride.play(0.1)).max() > 0.05
    ride.listener.paused = False
    assert ride.play(0.3).std() > 0.05
    assert clicks(ride.tape.sound) == []


def test_mixing_leaves_its_frame_no_room_for_other_chores():
    ride, room = alone(), []
    ride.world.spawn(budget := FrameBudget())
    for _ in range(12):
        budget.has_room = True
        ride.play(1 / 120, 1 / 120)
        room.append(budget.has_room)
    assert not room[0] and 2 <= room.count(False) <= 4


def test_closing_fades_out():
    ride = alone()
    ride.play(0.5)
    ride.playback.fade_out()
    ride.tape.run(0.03)
    assert not ride.tape.sound[-100:].any()
    assert clicks(ride.tape.sound) == []


def test_sdls_queue_is_replaced_rather_than_added_to():
    with open_speaker() as speaker, speaker.held():
        for frames in 5000, 1234:
            speaker.replace_queue(np.zeros((frames, 2), np.float32))
            assert speaker.queued_frames == frames


def test_a_device_that_will_not_open_is_no_speaker(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "missing" / "sound.raw"))
    with open_speaker() as speaker:
        assert speaker is None
