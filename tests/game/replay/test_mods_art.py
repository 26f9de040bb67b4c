"""What version 2 of the mods' interface adds is kept in a replay, and is there again after a rewind."""

import shutil
from pathlib import Path

from components.art import Art
from components.events import Sounded
from components.props import Attached, Look
from components.race import Rider
from game.replay.file import read_replay, write_replay
from game.replay.player import ReplayPlayer
from game.session.headless.verify import verify
from systems.snapshot import capture, compare
from tests.support import roads
from tests.support.modding import save
from tests.support.replays import Fidgeted

EXAMPLES = Path(__file__).resolve().parents[3] / "docs/examples"
SUMMON = """
    def summon(world, dt):
        for press in world.events(Pressed):
            if len(riders := world.query(Rider)) > 2:
                remove_rider(world, riders[-1][0])
            friend = spawn_rider(world, f"Friend {world.tick}", 80, racing=False)
            give_weapon(world, friend, "fish")
            world.spawn(Attached(friend, "head"), Look("fish", roll_deg=30), Noise("slap"))
            play_sound(world, "slap", at=friend)
    def register(app):
        app.add_model("fish", [Mesh("haddock.obj")])
        app.add_sound("slap", "slap.wav")
        app.add_weapon("fish", model="fish", sound="slap")
        app.add_action("summon")
        app.add_system(summon, Phase.DRIVE)
"""


def summoning(folder):
    shutil.copytree(EXAMPLES, folder)
    session = Fidgeted(mods=(save(folder / "summon.py", SUMMON),))
    for _ in range(3):
        session.seats[session.bikes[0]].taps.append("mod.summon")
        session.run(70)
    assert not session.mods.failures
    return session


def names(world):
    return [rider.name for _, rider in world.query(Rider)][2:]


def test_a_replay_verifies_with_the_mod_and_plays_without_it(tmp_path):
    session = summoning(tmp_path / "mod")
    write_replay(path := tmp_path / "a.replay", session.recorder.replay(), None)
    verdict = verify(read_replay(path), path, session.setup.mods, track=roads.oval())
    assert (verdict.same_until_s, verdict.differing) == (1, [])

    shutil.rmtree(tmp_path / "mod")
    player, art = ReplayPlayer(read_replay(path)), session.world.single(Art)
    shown = player.world.single(Art)
    assert (shown.models, shown.sounds, shown.weapons) == (art.models, art.sounds, art.weapons)
    for seconds, friend in (1.6, "Friend 140"), (0.3, "Friend 0"), (1.0, "Friend 70"):
        player.seek(seconds)
        ((_, attached, look),) = player.world.query(Attached, Look)
        assert (names(player.world), player.world.get(attached.bike, Rider).name) == ([friend], friend)
        assert round(look.roll_deg) == 30


def test_a_rewind_presses_the_same_buttons_again(tmp_path):
    session = summoning(tmp_path / "mod")
    end = capture(session.world)
    session.seek(30)
    assert names(session.world) == ["Friend 0"]
    session.seek(210)
    assert not compare(end, capture(session.world))
    assert sum(isinstance(event, Sounded) for _, event in session.timeline.events) == 3
