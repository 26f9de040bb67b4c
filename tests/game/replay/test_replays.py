import lzma
import subprocess
import sys
import zlib
from argparse import Namespace
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pyglm.glm import distance, dot

from components.art import Art
from components.body import Body
from components.combat import CrashReason, Strike, ThrownRider
from components.controls import Player
from components.events import Crashed, KickAnnounced, Recovered
from components.props import Look, Prop
from components.race import Progress, Standings
from components.rules import Rules
from components.theme import Theme
from game.base import tuning
from game.base.errors import UserError
from game.commands import replay as replay_command
from game.race.setup import RaceSetup
from game.replay.file import PREFIX, SIGNATURE, blaming, read_header, read_replay, write_replay
from game.replay.player import ReplayPlayer
from game.replay.tables import pack_table, unpack_table
from game.session.headless.sim import simulate
from game.session.headless.verify import verify
from game.tracks.catalogue import load_track
from systems.rules.crashes import crash
from systems.schedule import Phase
from systems.snapshot import capture
from tests.support import roads
from tests.support.replays import Fidgeted, write_carts


def saved(session, folder, source=None):
    path = folder / "race.replay"
    write_replay(path, session.recorder.replay(), source)
    return path


def run_command(path, *mods):
    return replay_command.run(Namespace(file=path, verify=True, mod=list(mods)))


@cache
def with_a_crash():
    """Over a chunk's length, and the truth at every tick that is wanted."""
    session, truth = Fidgeted(riders=1), {}
    bike = session.world.query(Player)[0][0]
    session.schedule.add_system(
        lambda world, dt: world.tick == 130 and crash(world, bike, CrashReason.UNSEATED), Phase.COMBAT
    )
    world = session.world
    session.run(1240, lambda: world.tick % 14 or truth.update({world.tick: capture(world)}))
    return session, bike, truth


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return saved(with_a_crash()[0], tmp_path_factory.mktemp("replay"))


def test_a_replay_shows_what_happened_in_whatever_order_it_is_looked_at(file):
    _, bike, truth = with_a_crash()
    player, thrown_seen = ReplayPlayer(read_replay(file)), 0
    for tick in sorted(truth, key=lambda tick: tick * 7919 % 101):
        player.seek(tick / 120)
        then = {type(part): part for part in truth[tick].state[bike]}
        body, is_on_a_frame = player.world.get(bike, Body), tick % 4 == 0
        assert distance(body.position, then[Body].position) < (0.002 if is_on_a_frame else 0.06)
        assert abs(dot(body.forward, then[Body].forward)) > 0.999
        if is_on_a_frame:
            assert player.world.get(bike, Strike).phase is then[Strike].phase
            assert player.world.get(bike, Progress).wrong_way == then[Progress].wrong_way
            was_thrown = any(
                isinstance(part, ThrownRider) for parts in truth[tick].state.values() for part in parts
            )
            assert bool(player.world.query(ThrownRider, Body)) == was_thrown
            thrown_seen += was_thrown
    assert thrown_seen


def test_playing_sends_each_event_once_and_seeking_sends_none(file):
    player, heard = ReplayPlayer(read_replay(file)), []
    player.schedule.add_system(lambda world, dt: heard.extend(world.all_events()), Phase.AUDIO)
    while player.time_s < player.seconds:
        player.advance(0.37)
        player.schedule.frame(player.world, 0.37)
    for kind in Crashed, Recovered, KickAnnounced:
        happened = [event for _, event in with_a_crash()[0].timeline.events if type(event) is kind]
        assert [event for event in heard if type(event) is kind] == happened != []
    heard.clear()
    player.seek(0.0)
    player.seek(9.0)
    player.schedule.frame(player.world, 0.0)
    assert heard == []


def test_four_players_on_a_resumed_stage_with_changing_options_verify():
    track = roads.straight()
    session = Fidgeted(track, riders=4, players=4, resume=(5, 12.0))
    verdict = verify(session.run(240).recorder.replay(), "race", track=track)
    assert (verdict.same_until_s, verdict.differing, verdict.notes) == (2, [], [])


def test_verifying_names_the_first_second_and_the_components_that_differ():
    session = Fidgeted(riders=1).run(150)
    session.world.single(Standings).passes[1, 2] = 10**6
    session.world.query(Strike)[0][1].landed_tick = 5
    verdict = verify(session.run(220).recorder.replay(), "race", track=roads.oval())
    assert str(verdict).startswith("differs at 2 s, in ") and "Strike" in verdict.differing
    assert "Body" not in verdict.differing


def test_a_replay_needs_neither_the_track_file_nor_the_mod_and_never_loads_the_mod(
    tmp_path, oval_file, home, capsys
):
    (home / "mods").mkdir(parents=True)
    mod = write_carts(home / "mods")
    session = Fidgeted(load_track(str(oval_file)), mods=("carts", "crosswind")).run(160)
    carts = {entity: replace(prop) for entity, prop in session.world.query(Prop)}
    path = saved(session, tmp_path, str(oval_file))
    oval_file.unlink()
    del sys.modules["rampage_mod_carts"]

    player = ReplayPlayer(read_replay(path))
    player.seek(player.seconds)
    shown = {entity: prop for entity, prop, look in player.world.query(Prop, Look) if look.model == "cart"}
    assert shown.keys() == carts.keys() and len(carts) == 2
    assert all(shown[each].distance_m == pytest.approx(carts[each].distance_m, abs=0.01) for each in carts)
    assert "cart" in player.world.single(Art).models
    with pytest.raises(UserError, match="raced with the mod 'carts', and a replay never loads"):
        run_command(path)
    replay = read_replay(path)
    replay.verification.mods[0] = msgspec.structs.replace(replay.verification.mods[0], bundled=True)
    with pytest.raises(UserError, match="never loads"):
        verify(replay, path)
    assert "rampage_mod_carts" not in sys.modules

    assert run_command(path, "carts") == 0
    Path(mod).write_text(Path(mod).read_text().replace("depot.push *", "2 * depot.push *"))
    assert run_command(path, mod) == 1
    assert "The mod carts has changed." in capsys.readouterr().out


def test_a_replay_plays_the_same_after_retuning(file, monkeypatch):
    session, bike, truth = with_a_crash()
    forest, rules = tuning.load("themes/forest", Theme), tuning.load("rules", Rules)
    retuned = {
        "themes/forest": replace(forest, scatter=forest.scatter[:1]),
        "rules": replace(rules, gravity_mps2=3.0),
    }
    monkeypatch.setattr(tuning, "_offered", retuned)
    player = ReplayPlayer(read_replay(file))
    player.seek(980 / 120)
    then = next(part for part in truth[980].state[bike] if isinstance(part, Body))
    assert distance(player.world.get(bike, Body).position, then.position) < 0.002
    assert tuning.load(f"themes/{player.replay.track.theme}", Theme) == forest
    assert np.allclose(player.replay.track.ribbon.centre, session.setup.track.ribbon.centre, atol=2e-4)


def test_a_component_that_has_gained_a_field_since_is_replaced_by_todays(file):
    replay, bike = read_replay(file), with_a_crash()[1]
    take = next(take for take in replay.recording.clips if take.entity == bike)
    del next(each for each in take.components if each[1].endswith(":Bike"))[2]["spec"]
    player = ReplayPlayer(replay)
    player.seek(1.5)
    assert [each.ridden for each in player.world.components(bike) if hasattr(each, "ridden")] == [False]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda whole: b"", "the file is empty"),
        (lambda whole: b"\x89PNG" + whole, "not a Rampage replay"),
        (lambda whole: whole.replace(b"\r\n", b"\n"), "not a Rampage replay"),
        (lambda whole: whole[:9], "cut short, after only 9 bytes"),
        (lambda whole: whole[:-1], r"cut short: it has [\d,]+ of its"),
        (lambda whole: SIGNATURE + b"\2" + whole[len(SIGNATURE) + 1 :], "replay format 2 is not one"),
        (lambda whole: whole.replace(b'"laps"', b'"lapz"'), "damaged .*checksum"),
        (lambda whole: whole[:-500] + bytes(8) + whole[-492:], "damaged"),
    ],
)
def test_a_file_that_is_not_whole_gets_one_clear_message(file, tmp_path, spoil, message):
    path = tmp_path / "odd.replay"
    path.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(UserError, match=f"odd.replay: .*{message}"):
        read_replay(path)


@settings(max_examples=12)
@given(st.randoms(use_true_random=False))
def test_nonsense_under_a_good_checksum_is_played_or_blamed_on_the_file(file, dice):
    whole = file.read_bytes()
    header = whole[PREFIX.size :][: PREFIX.unpack_from(whole)[2]]
    body = msgspec.msgpack.decode(lzma.decompress(whole[PREFIX.size + len(header) :]))
    holder, key = body, dice.choice(["place", "film", "theme"])
    while isinstance(holder[key], list | dict) and holder[key] and dice.random() < 0.85:
        holder = holder[key]
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = dice.choice([None, -1, 2**40, float("nan"), "x", b"x", [], {}])
    packed, path = lzma.compress(msgspec.msgpack.encode(body), preset=0), file.with_name("odd.replay")
    path.write_bytes(
        PREFIX.pack(SIGNATURE, 1, len(header), len(packed), zlib.crc32(header)) + header + packed
    )
    try:
        replay = read_replay(path)
        with blaming(path):
            player = ReplayPlayer(replay)
    except UserError as error:
        assert str(error).startswith(f"{path}: the replay is damaged")
    else:
        assert player.seconds == read_header(path).seconds


def test_recording_never_overwrites_another_kind_of_file(oval_file):
    setup = RaceSetup(roads.oval(), riders=1)
    for path, message in (
        (oval_file, "not a replay, and is kept"),
        (oval_file / "in.replay", "cannot be written"),
    ):
        with pytest.raises(UserError, match=message):
            simulate(setup, record=path)
    assert oval_file.read_text() == roads.OVAL_TOML


@settings(max_examples=40)
@given(arrays(float, st.tuples(st.integers(0, 9), st.just(3)), elements=st.floats(-2e6, 2e6)))
def test_a_table_keeps_every_number_to_within_half_its_step(rows):
    steps, orders = (0.001, 0.001, 2.0), (2, 1, 1)
    assert (
        abs(unpack_table(pack_table(rows, steps, orders), steps, orders, 9) - rows)
        <= np.multiply(steps, 0.5001)
    ).all()


@pytest.mark.slow
@pytest.mark.parametrize("track", ["blackpine", "desert"])
def test_a_two_lap_race_is_under_two_megabytes_and_verifies_in_another_process(track, tmp_path):
    setup, path = RaceSetup(roads.named(track)), tmp_path / "race.replay"
    simulate(setup, record=path, track_source=track)
    assert path.stat().st_size < 2_000_000
    code = "import sys; sys.modules.update(pygame=None); from game.cli import main; sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", code, "replay", path, "--verify"], capture_output=True, text=True
    )
    assert f"verified: the same, bit for bit, for {int(read_header(path).seconds)} s" in done.stdout, (
        done.stderr
    )
