"""What we rely on in aioquic, some of which is private to it."""

import os

import pytest

from game.net.messages import Choice, Notice, Why
from tests.support.relay import Line


def test_nothing_on_the_wire_can_be_read(hosting):
    party = hosting(password="swordfish")
    guest = party.join("Annabelle", is_ready=False, password="swordfish")
    guest.relay.seen = seen = []
    party.until(lambda: guest.client.lobby, 2)
    assert seen and not any(
        word in packet for packet in seen for word in (b"swordfish", b"Annabelle", b"Oval")
    )


def test_the_ping_is_the_lines(hosting):
    party = hosting()
    guest = party.admit(line=Line(120))
    assert party.run(4).host.door.people[0].link.ping_s == pytest.approx(0.13, abs=0.02)
    assert guest.client.me.ping_ms == pytest.approx(130, abs=20)


def test_datagrams_that_could_not_be_sent_are_not_sent_late(hosting):
    party, heard = hosting(), []
    guest = party.admit(line=Line(100))
    link, take = party.host.door.people[0].link, guest.client.link.take
    guest.client.link.take = lambda *packet: [each for each in take(*packet) if heard.append(each)]
    guest.relay.is_cut = True
    for number in range(100):  # far more than the window holds
        link.send_datagram(bytes([number]) * 1000)
        party.run(0.02)
    guest.relay.is_cut = False
    party.run(1.9)
    assert [each[0] for each in heard if isinstance(each, bytes)] == [99]


def test_a_long_message_arrives_whole_through_loss_and_is_then_acknowledged(hosting):
    party = hosting()
    guest, link = party.admit(line=Line(60, 20, 0.1, 0.05, 0.05)), party.host.door.people[0].link
    for _ in range(40):
        link.send(Notice(text := os.urandom(1000).hex()))
    assert link.unacknowledged_bytes > 40_000
    party.until(lambda: link.unacknowledged_bytes < 100, 5)
    assert guest.client.notices[-1] == text[:300]


@pytest.mark.parametrize(
    ("abuse", "why"),
    [
        (lambda link: link.send_bytes(bytes(20_000)), "a message that is too long"),
        (lambda link: link.send_bytes(bytes(50_000_000)), "too much at once"),
        (lambda link: link.send_bytes(b"\xc1"), "a message that cannot be read"),
        (lambda link: [link.send(Choice()) for _ in range(500)], "too many messages"),
        (lambda link: link.quic.send_stream_data(4, b"x"), "a second stream"),
    ],
)
def test_a_player_who_passes_a_limit_is_dropped_and_told(hosting, abuse, why):
    party = hosting()
    other, guest = party.admit("Ann"), party.admit("Eve")
    abuse(guest.client.link)
    party.run(1)
    assert guest.client.ending.why is Why.DROPPED and why in str(guest.client.ending)
    assert [each.name for each in other.client.lobby.members] == ["Ann"]
