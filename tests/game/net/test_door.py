"""Joining, being refused, and the lobby."""

import pytest

from game.net import client, messages
from game.net.addresses import Place
from game.net.client import Client, Visitor
from game.net.identity import fingerprint_of, host_key, known_hosts, own_secret, player_key
from game.net.messages import Choice, Programme, Why
from game.net.programme import track_file

MOD = "def register(app):\n    pass\n"


def test_a_password_matches_however_its_accents_and_outer_spaces_were_typed(hosting):
    party = hosting(password=" cafe\N{COMBINING ACUTE ACCENT} ")
    assert party.admit(password="café").client.lobby
    assert party.admit(password="cafe").client.ending.why is Why.PASSWORD


def test_a_name_with_bytes_that_are_not_utf8_still_joins(hosting):
    assert hosting().admit("Ann\udcff").client.me.name == "Ann"


def test_a_wrong_password_is_told_and_guessing_is_slowed(hosting):
    party = hosting(password="swordfish")
    endings = [party.admit(password=f"guess {each}").client.ending.why for each in range(7)]
    assert endings == [Why.PASSWORD] * 5 + [Why.GUESSES] * 2
    assert party.admit(password="swordfish").client.ending.why is Why.GUESSES
    assert party.run(11).admit(password="swordfish").client.lobby


def test_the_ninth_is_told_that_it_is_full_and_everyone_has_a_name_of_their_own(hosting):
    party = hosting()
    guests = [party.admit(name) for name in ("Ann", "ann", "Brick", "", "\x1b[2J\nBob", "A", "B", "C", "D")]
    assert guests[-1].client.ending.why is Why.FULL
    names = [each.name for each in party.run(0.3).guests[0].client.lobby.members]
    assert names[:5] == ["Ann", "ann 2", "Brick 3", "Rider", "[2J Bob"] and len(names) == 8


@pytest.mark.parametrize(("name", "value"), [("PROTOCOL", 2), ("build_name", lambda: "other")])
def test_another_version_is_told_so(hosting, monkeypatch, name, value):
    monkeypatch.setattr(client, name, value)
    ending = hosting().admit().client.ending
    assert ending.why is Why.VERSION and "protocol 1" in str(ending)


def test_mods_must_match_and_the_message_says_which_differ(hosting, tmp_path):
    files = {name: tmp_path / f"{name}.py" for name in ("both", "hosts", "mine", "edited", "other/edited")}
    for name, path in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"{MOD}# {name}")
    hosts = tuple(str(files[name]) for name in ("both", "hosts", "edited"))
    party = hosting(mods=hosts)
    ending = party.admit(
        mods=tuple(str(files[name]) for name in ("both", "mine", "other/edited"))
    ).client.ending
    assert "Switch on hosts. Switch off mine. Get the host's copy of edited." in str(ending)
    assert party.admit(mods=(*hosts, "traffic")).client.lobby  # the bundled ones are the host's to choose


def test_no_answer(hosting):
    party = hosting()
    party.is_up = False
    assert "no answer" in str(party.admit().client.ending)


def test_a_host_is_remembered_and_an_impostor_never_hears_the_password(hosting):
    party, impostor = hosting(), hosting(secret=b"another", password="secret")
    guest = party.admit()
    assert known_hosts() == {str(guest.client.place): fingerprint_of(host_key(b"host").certificate)}
    guest.relay.lead_to(impostor.host.listener.port)
    again = impostor.admit(relay=guest.relay, password="secret")
    assert again.client.ending.why is Why.IMPOSTOR and impostor.run(0.2).log == []


@pytest.mark.parametrize(("secret", "why"), [(b"host", None), (b"another", Why.IMPOSTOR)])
def test_a_code_says_who_the_host_is(hosting, secret, why):
    party = hosting()
    place = Place("127.0.0.1", party.host.listener.port, fingerprint_of(host_key(secret).certificate))
    joiner = Client(place, Visitor("Ann"), lambda: party.now_s)
    party.each_step = joiner.poll
    party.until(lambda: joiner.lobby or joiner.ending, 2)
    assert (joiner.ending and joiner.ending.why) == why
    joiner.close()


def test_only_the_leader_chooses_and_removes_and_the_removed_stay_out(hosting, monkeypatch):
    party = hosting()
    ann = party.admit("Ann").client
    monkeypatch.setattr(client, "own_secret", lambda: b"bob")
    bob = party.admit("Bob").client
    for message in Programme(laps=7), track_file("city"), messages.Remove(ann.lobby.you):
        bob.send(message)
    assert (party.run(0.5) and ann.lobby.programme.laps, ann.track.name, ann.ending) == (1, "Oval", None)
    for message in Programme(laps=7), track_file("road:5"):
        ann.send(message)
    assert party.run(0.5) and (bob.lobby.programme.laps, bob.track) == (7, track_file("road:5"))
    ann.send(messages.Remove(bob.lobby.you))
    assert party.run(0.5) and bob.ending.why is party.admit("Bob").client.ending.why is Why.REMOVED


def test_whoever_hosts_from_the_menu_leads_however_late_they_come(hosting, monkeypatch):
    party = hosting(owner_key=player_key(own_secret(), fingerprint_of(host_key(b"host").certificate)))
    with monkeypatch.context() as patch:
        patch.setattr(client, "own_secret", lambda: b"bob")
        assert party.admit("Bob").client.lobby.leader is None
    lobby = party.admit("Ann").client.lobby
    assert lobby.leader == lobby.you


def test_a_leader_cannot_have_the_host_load_a_file_or_a_track_that_is_broken(hosting, tmp_path):
    party = hosting()
    ann = party.admit().client
    ann.send(messages.TrackFile("bad", "Bad", "format = 1\npoints = []"))
    ann.send(Choice(is_ready=True))
    party.until(lambda: ann.notices, 2)
    assert "cannot start" in ann.notices[0] and party.race is None
    ann.send(Programme(bundled_mods=(str(tmp_path / "evil.py"),)))
    assert party.run(0.5) and ann.ending.why is Why.DROPPED


def test_taunts_reach_everyone_but_cannot_be_a_torrent(hosting):
    party = hosting()
    ann, bob = party.admit("Ann").client, party.admit("Bob").client
    for _ in range(10):
        ann.send(messages.Taunt(0, member=bob.lobby.you))
    assert party.run(0.5) and list(bob.notices) == ["Ann: Eat my dust!"] * 2


def test_the_log_says_who_came_and_went(hosting):
    party = hosting()
    party.forget(party.admit("Ann"))
    assert party.run(0.5).log == ["Ann joined from 127.0.0.1", "Ann left"]
