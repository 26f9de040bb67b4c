import errno
import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.saves import store as store_module
from game.saves.profile import CupResult, Profile, Record, with_cup_result, with_record, with_settings
from game.saves.settings import Settings, settings_from
from game.saves.store import Store
from game.saves.writer import Writer
from tools import save_soak


@contextmanager
def opened():
    notices = []
    with Writer(notices.append) as writer:
        store = Store(writer, notices.append)
        store.notices, store.wait = notices, writer.wait
        yield store


def lap(key, time_s=60.0):
    return with_record(key, Record("track", time_s, (time_s,), "2026-01-01"))


def on_disk():
    with opened() as store:
        assert store.notices == []
        return store.profile


def saved(*changes):
    with opened() as store:
        for change in changes:
            store.change(change)
    return store


def test_a_first_run_writes_nothing_until_there_is_something_to_keep(home):
    assert on_disk() == Profile() and not home.exists()
    store = saved(lap("a"), with_settings({"name": 'Ж"山\\'}))
    assert on_disk() == store.profile
    assert store.path.read_bytes() == (home / "profile.backup.json").read_bytes()


def test_saving_never_waits_for_the_disk(monkeypatch):
    threads, let_go, write = [], threading.Event(), store_module.write_atomically
    monkeypatch.setattr(
        store_module,
        "write_atomically",
        lambda *it: (threads.append(threading.current_thread()), let_go.wait(30), write(*it)),
    )
    with opened() as store:
        store.change(lap("a"))
        assert "a" in store.profile.records and not store.path.exists()
        let_go.set()
    assert threads and threading.current_thread() not in threads


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b'{"format": 1, "rec',
        b"\0" * 99,
        b"[]",
        b"{}",
        b'{"format": 1, "cups": 3}',
        b'{"format": 1, "x":' + b"[" * 99999,
    ],
    ids=lambda damage: repr(damage[:20]),
)
def test_a_damaged_profile_is_set_aside_and_the_backup_is_used(damage, home):
    path = saved(lap("a")).path
    for number in 1, 2:
        path.write_bytes(damage)
        store = saved(lap(f"after {number}"))
        (notice,) = store.notices
        assert str(path) in notice and f"profile.damaged-{number}.json" in notice and "backup" in notice
    assert set(on_disk().records) == {"a", "after 1", "after 2"}
    assert [each.read_bytes() for each in home.glob("*damaged*")] == [damage] * 2


def test_with_the_backup_damaged_too_both_are_kept(home):
    saved(lap("a"))
    for name in "profile.json", "profile.backup.json":
        (home / name).write_text(name)
    assert "new profile" in saved(lap("b")).notices[0]
    assert sorted(path.read_text() for path in home.glob("*damaged*")) == [
        "profile.backup.json",
        "profile.json",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_that_an_editor_has_saved_reads_the_same(encoding):
    store = saved(lap("a"), with_settings({"name": "Ж"}))
    store.path.write_text(store.path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert on_disk() == store.profile


@pytest.mark.parametrize("while_running", [False, True])
def test_a_newer_profile_is_left_untouched(while_running, home):
    path, newer = saved(lap("a")).path, '{"format": 99, "records": "another shape"}'
    if not while_running:
        path.write_text(newer)
    with opened() as store:
        path.write_text(newer)
        before = {each: each.read_bytes() for each in home.glob("*.json")}
        store.change(lap("b"))
        store.change(lap("c"))
    assert len(store.notices) == 1 and "newer" in store.notices[0] and "b" in store.profile.records
    assert {each: each.read_bytes() for each in home.glob("*.json")} == before


def test_a_profile_of_format_1_opens_with_everything_in_it(home):
    home.mkdir()
    old = json.loads(
        Path(shutil.copy(Path(__file__).with_name("profile-1.json"), home / "profile.json")).read_bytes()
    )
    store = saved(lambda profile: profile)
    new = json.loads(store.path.read_bytes())
    assert store.notices == [] and settings_from(store.profile.settings)[1] == []
    assert new["cup_runs"] == {"cup": old.pop("cup") | {"counts": True}} and new["career"]["credits"] == 0
    assert {key: new[key] for key in old} == old | {"format": 2}


def test_an_unwritable_folder_gives_one_notice_and_the_game_goes_on(home):
    home.write_text("a file where the folder should be")
    store = saved(lap("a"), lap("b"))
    assert set(store.profile.records) == {"a", "b"}
    assert len(store.notices) == 1 and "cannot be written" in store.notices[0]


@pytest.mark.parametrize("writes_that_fit", [0, 1])
def test_a_full_disk_loses_nothing_and_the_next_save_catches_up(writes_that_fit, monkeypatch, home):
    saved(lap("a"))
    room = iter(range(writes_that_fit))

    def sync(file):
        if next(room, None) is None:
            os.ftruncate(file, 10)
            raise OSError(errno.ENOSPC, "No space left on device")

    win = with_cup_result(CupResult(1, "easy", "arcade", 1, {}, "2026-01-01"))
    with opened() as store:
        with monkeypatch.context() as full:
            full.setattr(os, "fsync", sync)
            store.change(win)
            store.wait()
        assert "No space" in store.notices[0] and "a" in on_disk().records
        store.change(lap("b"))
    assert on_disk() == store.profile and on_disk().cup_wins == 1
    assert not list(home.glob("*.partial"))


def test_two_copies_keep_each_others_records_and_the_better_time():
    with opened() as one, opened() as other:
        for store, own, time_s, seed in (one, "a", 50.0, 1), (other, "b", 55.0, 2):
            store.change(lap(own))
            store.change(lap("both", time_s))
            store.change(with_cup_result(CupResult(seed, "easy", "arcade", 1, {}, "2026-01-01")))
            store.wait()
    profile = on_disk()
    assert (set(profile.records), profile.records["both"].time_s, profile.cup_wins) == (
        {"a", "b", "both"},
        50,
        2,
    )


def test_two_processes_saving_at_once_lose_no_record():
    command = [sys.executable, "-m", "tools.save_soak", "--saver"]
    savers = [
        subprocess.Popen(
            [*command, name, "--saves", "40"], stdout=subprocess.DEVNULL, cwd=Path(__file__).parents[3]
        )
        for name in "ab"
    ]
    assert [saver.wait(120) for saver in savers] == [0, 0]
    assert len(on_disk().records) == 80


def test_a_kill_in_mid_save_loses_at_most_that_save():
    assert save_soak.kill_savers(4) == []


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=40),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["boost", "x"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=150)
@given(st.dictionaries(st.sampled_from(Settings.__struct_fields__[1:]), junk, max_size=4))
def test_a_setting_that_makes_no_sense_costs_the_others_nothing(values):
    chosen, refused = settings_from(values | {"name": "Kept"})
    assert chosen.name == "Kept"
    assert all(getattr(chosen, name) == getattr(settings_from({})[0], name) for name in refused)
    assert all(chosen.bindings.riding.keys.values())
    assert json.dumps(chosen.master, allow_nan=False)
