import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.sound import SAMPLE_HZ, Sound, Tone
from systems.audio.bank import Bank, recordings
from systems.audio.bus import VOICES_AT_ONCE
from systems.audio.mixer import KNEE, Mixer, limit, volumes
from systems.audio.synth.effects import CUES, LOOPS
from systems.audio.synth.fight import FIGHT_CUES, FIGHT_LOOPS
from tests.support.listening import clicks, strongest_hz
from tests.support.studio import RULES, bank

FULL = dict.fromkeys(Sound, 1.0)
ENGINES = [Sound.PULLING, Sound.COASTING]


def mixer_of(loops=(), cues=(), levels=FULL):
    mixer = Mixer(bank())
    mixer.aim(loops, cues, levels)
    return mixer


def tones(sounds):
    wild = st.floats() | st.floats(0, 1)
    tone = st.builds(Tone, st.sampled_from(sounds), wild, wild, st.integers(0, 9), wild | st.floats(0, 3e4))
    return st.lists(tone, max_size=20)


def test_every_sound_is_made_and_is_the_same_each_time():
    again = Bank(RULES, recordings(RULES))
    for sound in set(Sound) - {Sound.FROM_A_MOD}:
        samples = bank().find(Tone(sound))[0]
        assert samples.std(dtype=float) > 0.02
        assert np.array_equal(samples, again.find(Tone(sound))[0])


@pytest.mark.parametrize("sound", CUES | FIGHT_CUES)
def test_a_cue_starts_and_ends_in_silence(sound):
    assert np.abs(bank().find(Tone(sound))[0][0, [0, -1]]).max() < 1e-4


@pytest.mark.parametrize("sound", [*LOOPS, *FIGHT_LOOPS, *ENGINES, Sound.MUSIC])
def test_a_loop_has_no_seam(sound):
    samples = bank().find(Tone(sound, rpm=9000))[0].T
    assert clicks(np.concatenate([samples[-2000:], samples[:2000]])) == []


def test_the_music_is_32_bars_and_no_section_repeats_another():
    music = bank().find(Tone(Sound.MUSIC))[0]
    assert music.shape[1] == 32 * 4 * 60 / RULES.score.beats_per_minute * SAMPLE_HZ
    alike = np.corrcoef(music[0].reshape(8, -1)) - np.eye(8)
    assert alike.max() < 0.99


def test_the_click_detector_notices_a_cut():
    sound = mixer_of([Tone(Sound.PULLING, 0.6, rpm=9000)]).forecast().T
    assert clicks(sound) == []
    unlike = 12000 + np.abs(sound[12000:12100, 0] - sound[12000, 0]).argmax()  # some cuts join by chance
    assert clicks(np.delete(sound, slice(12000, unlike), axis=0)) == pytest.approx([0.25], abs=0.002)


@pytest.mark.parametrize("sound", ENGINES)
@pytest.mark.parametrize("rpm", [3000, 7000, 13500])
def test_the_engine_fires_twice_a_turn(sound, rpm):
    heard = mixer_of([Tone(sound, rpm=rpm)]).forecast().T
    assert strongest_hz(heard, 0.6 * rpm / 30, 1.4 * rpm / 30) == pytest.approx(rpm / 30, rel=0.01)


@settings(max_examples=30)
@given(st.lists(st.integers(1, 4000), min_size=1, max_size=6), st.floats(1500, 15000), st.floats(1500, 15000))
def test_the_sound_does_not_depend_on_the_size_of_the_blocks(sizes, from_rpm, to_rpm):
    mixer = mixer_of([Tone(Sound.PULLING, rpm=from_rpm), Tone(Sound.WIND)])
    mixer.advance(90_000)  # to near the end of the wind's loop
    mixer.aim([Tone(Sound.PULLING, 0.5, -1.0, rpm=to_rpm), Tone(Sound.MUSIC)], [Tone(Sound.SHIFT)], FULL)
    whole, blocks = mixer.forecast()[:, : sum(sizes)], []
    for size in sizes:
        blocks.append(mixer.forecast()[:, :size])
        mixer.advance(size)
    assert np.abs(np.hstack(blocks) - whole).max() < 1e-5


def test_more_voices_than_the_desk_holds_are_all_heard():
    engines = [Tone(Sound.PULLING, 0.02, source=n, rpm=3000 + 300 * n) for n in range(2 * VOICES_AT_ONCE + 1)]
    one_by_one = sum(mixer_of([engine]).forecast() for engine in engines)
    assert np.abs(mixer_of(engines).forecast() - one_by_one).max() < 1e-6


@settings(max_examples=60)
@given(tones([*LOOPS, *ENGINES]), tones(list(CUES)), st.floats())
def test_whatever_is_asked_for_it_stays_below_full_scale(loops, cues, volume):
    assert np.abs(mixer_of(loops, cues, dict.fromkeys(Sound, volume)).forecast()).max() < 1.0


@pytest.mark.parametrize("field", ["gain", "pan", "rpm"])
def test_nan_is_silence_and_does_no_lasting_harm(field):
    tone = Tone(Sound.PULLING, rpm=9000)
    mixer = mixer_of([replace(tone, **{field: math.nan})], [Tone(Sound.HIT, **{field: math.nan})])
    assert not mixer.forecast().any()
    mixer.advance(4800)
    mixer.aim([tone], [], FULL)
    assert mixer.forecast().std() > 0.05


def test_the_limiter_leaves_quiet_sound_alone_and_has_no_corner():
    levels = np.linspace(-20, 20, 40_001, dtype=np.float32)
    limited, quiet = limit(levels.copy()), np.abs(levels) <= KNEE
    assert np.array_equal(limited[quiet], levels[quiet])
    assert np.abs(limited).max() < 1.0
    assert np.abs(np.diff(limited, 2)).max() < 1e-5


@pytest.mark.parametrize(
    ("knob", "silenced"),
    [
        ("master", {Sound.PULLING, Sound.HIT, Sound.MENU_MOVE, Sound.MUSIC}),
        ("engine", {Sound.PULLING}),
        ("effects", {Sound.HIT, Sound.MENU_MOVE}),
        ("music", {Sound.MUSIC}),
    ],
)
def test_each_volume_governs_its_own_sounds(knob, silenced):
    levels = volumes(replace(RULES.defaults, **{knob: 0.0}), RULES, paused=False)
    sample = Sound.PULLING, Sound.HIT, Sound.MENU_MOVE, Sound.MUSIC
    assert {sound for sound in sample if not levels[sound]} == silenced


@pytest.mark.parametrize("pitch", [0.6, 1.0, 1.5])
def test_a_mods_loop_of_any_length_plays_at_its_pitch_without_a_seam(pitch):
    loop = 0.4 * np.sin(math.tau * 200 * np.arange(SAMPLE_HZ // 10) / SAMPLE_HZ)
    mixer = mixer_of([Tone(Sound.FROM_A_MOD, pitch=pitch, samples=loop.astype(np.float16).tobytes())])
    mixer.advance(SAMPLE_HZ)
    heard = mixer.forecast().T
    assert strongest_hz(heard, 50, 1000) == pytest.approx(200 * pitch, abs=3)
    assert np.abs(np.diff(heard, axis=0)).max() < 0.03
