"""Tests of the mod. A mistake in it raises here, where the game would only switch it off."""

from pathlib import Path

from game.api import Boost, Command, HeadlessRace, move_rider

MOD = Path(__file__).parent.parent / "_template.py"


def test_a_kick_claims_a_bounty():
    race = HeadlessRace(mods=[MOD], players=2)
    kicker, victim = race.bikes
    move_rider(race.world, kicker, 100, lateral_m=0.0)
    move_rider(race.world, victim, 100, lateral_m=1.1)
    race.world.get(kicker, Boost).charge = 0.0

    race.run(0.5, Command(kick_right=True))

    assert race.world.get(kicker, race.module().Bounty).claimed == 1
    assert race.world.get(kicker, Boost).charge >= 0.5
