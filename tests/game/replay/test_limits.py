"""Small files, under good checksums, that ask for far more than any race needs."""

import lzma
import tracemalloc
import zlib
from contextlib import contextmanager

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Raw

from game.base.errors import UserError
from game.race.setup import RaceSetup
from game.replay import limits
from game.replay import payload as bodies
from game.replay.file import FORMAT, PREFIX, SIGNATURE, read_replay, write_replay
from game.replay.packed_track import BARRIERS, RIBBON, SOLIDS
from game.replay.recorder import MOST_BYTES
from game.replay.tables import pack_table, unpack_table
from game.session.headless.verify import verify
from game.session.session import Session
from game.tracks.build import build_track
from game.tracks.catalogue import load_track
from game.tracks.plan import ControlPoint, Plan
from systems.snapshot_codec import SnapshotError, pack, unpack
from tests.support import roads
from tests.support.replays import Fidgeted

MANY = limits.MAX_VALUES + 1
TAKE, TRACK = ("film", "takes", 1), ("place", "track", 2)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    (folder / "oval.toml").write_text(roads.OVAL_TOML)
    session = Fidgeted(load_track(str(folder / "oval.toml"))).run(8)
    write_replay(folder / "race.replay", session.recorder.replay(), str(folder / "oval.toml"))
    return (folder / "race.replay").read_bytes()


def altered(whole, folder, where, change):
    end = PREFIX.size + PREFIX.unpack_from(whole)[2]
    header, body = whole[PREFIX.size : end], msgspec.msgpack.decode(lzma.decompress(whole[end:]))
    holder = body
    for key in where[:-1]:
        holder = holder[key]
    holder[where[-1]] = change(holder[where[-1]])
    packed, path = lzma.compress(msgspec.msgpack.encode(body), preset=0), folder / "vast.replay"
    sizes = len(header), len(packed), zlib.crc32(header)
    path.write_bytes(PREFIX.pack(SIGNATURE, FORMAT, *sizes) + header + packed)
    return path


def many(item, count=MANY):
    return Raw(b"\xdd" + count.to_bytes(4) + msgspec.msgpack.encode(item) * count)


def zeros(rows, columns):
    return zlib.compress(bytes(4 * columns * (rows + 1)), 1)


@contextmanager
def within_mb(most):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < most * 2**20
    finally:
        tracemalloc.stop()


BLOATS = [
    ("values", ("theme",), lambda _: many([])),
    ("values", ("film", "takes"), lambda _: many({})),
    ("values", ("film", "events"), lambda _: {1: many([])}),
    ("values", (*TAKE, "components"), lambda _: many({})),
    ("values", (*TAKE, "steps"), lambda _: {"Bike.ridden": many((0, 0))}),
    ("values", (*TAKE, "steps"), lambda _: {"Bike.ridden": [(0, many([]))]}),
    ("values", ("proof", "inputs"), lambda _: {0: many([])}),
    ("values", ("proof", "start"), lambda _: bytes(many([]))),
    ("values in its models", ("film", "art"), lambda _: many(0.5, 300_000)),
    ("entities at once", ("film", "takes"), lambda old: [old[0] | {"components": []}] * 6001),
    ("channels at once", (*TAKE, "channels"), lambda old: old[:1] * 60_001),
    ("rows of road", ("place", "ribbon", "centre"), lambda _: zeros(limits.MAX_STATIONS, 3)),
    ("m of road", (*TRACK, "ribbon", 2, "length_m"), lambda _: 1e9),
    ("m of road", ("place", "ribbon", "centre"), lambda _: pack_table(np.eye(3) * 3e5, RIBBON["centre"], 2)),
    (
        "m from the middle",
        ("place", "ribbon", "road"),
        lambda old: pack_table(1e5 + unpack_table(old, RIBBON["road"], 2, 10**5, ""), RIBBON["road"], 2),
    ),
    ("tiles", ("place", "tiles"), lambda old: old[:1] * 13_001),
    ("heights", ("place", "gaps"), lambda _: zeros(limits.MAX_HEIGHTS, 1)),
    ("patches", ("place", "patches"), lambda _: [(0, "pine", 0)] * 50_001),
    ("pieces of scenery", ("place", "instances"), lambda _: zeros(limits.MAX_INSTANCES, 6)),
    ("solids", ("place", "solids"), lambda _: zeros(limits.MAX_SOLIDS, len(SOLIDS))),
    ("solids in one spot", ("place", "solids"), lambda _: zeros(5000, len(SOLIDS))),
    ("barrier posts", ("place", "barriers"), lambda _: [zeros(50_000, 3)] * 20),
    ("m of barriers", ("place", "barriers"), lambda _: [pack_table(np.eye(3) * 1e6, BARRIERS)]),
    ("gates", (*TRACK, "gates"), lambda _: ["tuple", *[0] * 10_001]),
    ("letters on a sign", (*TRACK, "landmarks", 1, 2, "text"), lambda _: "W" * 10**6),
    ("m in one landmark", (*TRACK, "landmarks", 1, 2, "kind", 2, "depth_m"), lambda _: 1e9),
]


@pytest.mark.parametrize(("what", "where", "change"), BLOATS)
@pytest.mark.slow
def test_a_small_file_that_holds_too_much_is_refused_before_it_is_unpacked(
    whole, tmp_path, what, where, change
):
    path = altered(whole, tmp_path, where, change)
    with within_mb(120), pytest.raises(UserError, match=rf"vast.replay: .*the limit of [\d,]+ {what}"):
        read_replay(path)


@pytest.mark.parametrize(
    ("where", "value"),
    [(("plan", "easing_m"), 1e9), (("plan", "run_off_m"), 1e9), (("setup", "riders"), 10**6)],
)
def test_verifying_refuses_to_build_more_than_a_race_can_have(whole, tmp_path, where, value):
    replay = read_replay(altered(whole, tmp_path, ("proof", *where), lambda _: value))
    with pytest.raises(UserError, match=r"the limit of|1000000 riders"):
        verify(replay, "vast.replay")


@pytest.mark.parametrize("setting", ["handling", "difficulty"])
def test_verifying_blames_the_replay_for_a_name_that_the_game_does_not_have(whole, tmp_path, setting):
    replay = read_replay(altered(whole, tmp_path, ("proof", "setup", setting), lambda _: "unheard-of"))
    with pytest.raises(UserError, match=r"^odd\.replay: .*unheard-of"):
        verify(replay, "odd.replay")


def test_empty_deques_count_for_the_room_that_they_take():
    counts = [bodies._Reader().count(msgspec.msgpack.encode([tag, None])) for tag in ("tuple", "deque")]
    assert counts == [2, 2 + bodies.ROOMY_COST]


def test_what_a_later_version_has_added_is_passed_over_unread(whole, tmp_path):
    path = altered(whole, tmp_path, (*TAKE, "steps"), lambda old: old | {"Later.field": many([])})
    with within_mb(60):
        assert "Bike.ridden" in read_replay(path).recording.clips[1].steps


def test_an_empty_array_cannot_claim_a_vast_shape():
    assert unpack(pack(np.empty((0, 3))), {}.get).shape == (0, 3)
    with pytest.raises(SnapshotError, match="larger than its content"):
        unpack(["array", "<f8", [10**9, 0], b""], {}.get)


@settings(max_examples=60)
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.binary(max_size=300),
        lambda inner: st.lists(inner, max_size=20) | st.dictionaries(st.text(max_size=4), inner),
    )
)
def test_values_are_counted_exactly(value):
    def inside(each):
        items = [*each, *each.values()] if isinstance(each, dict) else each if isinstance(each, list) else []
        return len(items) + sum(map(inside, items))

    assert bodies._Reader().count(msgspec.msgpack.encode([value, [0]])) == inside([value, [0]])


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["forest", "alpine", "city", "coast", "desert"])
def test_the_longest_stage_is_within_the_limits(theme, tmp_path):
    fences = (theme == "city",) * 2
    points = [ControlPoint(141.0 * step, 141.0 * step, (7.0, 7.0), barriers=fences) for step in range(500)]
    track = build_track("long", Plan("Long", False, theme, 1, tuple(points), 5.0, 13.0))
    write_replay(tmp_path / "long.replay", Fidgeted(track).run(8).recorder.replay())
    assert read_replay(tmp_path / "long.replay").track.ribbon.length_m > 99_000


@pytest.mark.slow
def test_a_full_recording_of_a_hundred_riders_is_within_the_limits(tmp_path, monkeypatch):
    """A tenth of the recording, against a tenth of the limit."""
    setup = RaceSetup(roads.named("blackpine"), riders=100, laps=20)
    recorder = (session := Session(setup)).record()
    while recorder._poses.size < MOST_BYTES / 10:
        session.tick()
    write_replay(tmp_path / "crowd.replay", recorder.replay())
    monkeypatch.setattr(bodies, "MAX_VALUES", limits.MAX_VALUES // 10 + 200_000)  # the grid is counted once
    assert len(read_replay(tmp_path / "crowd.replay").header.entrants) == 100
