import numpy as np
import pytest

from components.clock import TICK_S
from components.combat import KICK, Side, Weapon
from components.events import (
    Blocked,
    GuardBroken,
    KickLanded,
    Parried,
    Slammed,
    SwingLanded,
    Takedown,
    WeaponTaken,
)
from components.fight_rules import FightRules
from components.sound import Sound
from tests.support import roads
from tests.support.listening import clicks, strongest_hz
from tests.support.studio import RULES, HeardRide

EFFECTS_ONLY = {"music": 0.0, "engine": 0.0}


def beside_a_bat(side, **volumes):
    """The other rider is on this side, in the middle of their reach."""
    ride = HeardRide(roads.straight(), volumes, bikes=2).put(100)
    ride.listener.count = 0  # no GO
    bat, other = ride.world.single(FightRules).strikes["bat"], ride.bikes[1]
    ride.put(100, side * sum(bat.across_m) / 2, bike=other).play(0.1)
    ride[Weapon, other].name = "bat"
    ride.cues.clear()
    return ride, other, bat.windup_ticks * TICK_S


@pytest.mark.parametrize("side", Side)
def test_a_wind_up_rises_on_its_side_and_ends_in_the_weapons_own_hit(side):
    ride, other, windup_s = beside_a_bat(side, **EFFECTS_ONLY)
    heard = ride.command(other, swing=True).play(windup_s - 0.05, 0.025)
    _, early, _, _, late = np.array_split(heard, 5)
    assert strongest_hz(late, 500, 3000) > 1.3 * strongest_hz(early, 500, 3000)
    assert heard[:, max(side, 0)].std() > 3 * heard[:, max(-side, 0)].std()
    ride.play(0.3)
    assert [(tone.sound, np.sign(tone.pan)) for tone in ride.cues] == [(Sound.BONK, side)]
    assert (Sound.WHIRL, other) not in ride.loops
    assert clicks(ride.tape.sound) == []


def test_ones_own_wind_up_is_quieter_than_a_threat_and_a_miss_whooshes():
    ride = HeardRide(roads.straight()).put(100).command(swing=True)
    ride.play(0.1)
    assert ride.loops[Sound.WHIRL, ride.bike].gain == RULES.fight.harmless_gain < 1.0
    ride.play(1.0, 0.125)
    assert len(ride.cued(Sound.MISS)) == 1


def test_each_turn_of_a_fight_has_its_own_sound_and_rumble():
    ride, other, _ = beside_a_bat(Side.LEFT)
    own, weapons = ride.bike, ride.world.single(FightRules).strikes.keys() - {KICK}
    events = [SwingLanded(other, own, Side.RIGHT, weapon) for weapon in sorted(weapons)]
    events += [kind(own, other, Side.RIGHT, "bat") for kind in (Blocked, Parried)]
    events += [KickLanded(other, own, Side.RIGHT), GuardBroken(own, other), Slammed(own, other)]
    events += [WeaponTaken(own, "bat", other), WeaponTaken(own, "bat", None), Takedown(own, other, "bat")]
    felt = set()
    for event in events:
        ride.happen(event)
        motors = []
        for _ in range(8):
            ride.play(0.1, 0.1)
            motors.append((ride.rumble.heavy, ride.rumble.light))
        assert (max(map(max, motors)) > 0.4, motors[-1]) == (True, (0, 0)), event
        felt.add(tuple(motors))
    assert len(ride.cues) == len({tone.sound for tone in ride.cues}) == len(felt) == len(events)
    assert clicks(ride.tape.sound) == []


def test_a_mods_weapon_is_heard_and_another_riders_reward_is_not():
    ride, other, _ = beside_a_bat(Side.LEFT)
    for event in SwingLanded(other, ride.bike, Side.RIGHT, "haddock"), WeaponTaken(other, "bat", None):
        ride.happen(event)
        ride.play(0.05)
    assert [tone.sound for tone in ride.cues] == [RULES.fight.other_hit]
