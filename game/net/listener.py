"""The host's socket, and the connections that come to it."""

import socket
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from aioquic.buffer import Buffer
from aioquic.quic.connection import QuicConnection
from aioquic.quic.packet import QuicPacketType, pull_quic_header

from game.base.errors import MachineError
from game.net.identity import HostKey
from game.net.limits import FROM_PLAYER, HANDSHAKES, HANDSHAKES_FROM_ONE, Allowances, PeerError
from game.net.link import Address, Link, configuration, waiting_packets
from game.net.messages import FromPlayer

FIRST_PACKET_BYTES = 1200  # at least, so that a forged one cannot draw a larger answer
BUFFER_BYTES = 2**20


class Listener:
    def __init__(self, address: str, port: int, key: HostKey) -> None:
        self.links: dict[Address, Link] = {}
        self._configuration = configuration(is_client=False)
        self._configuration.certificate, self._configuration.private_key = key.certificate, key.private_key
        self._handshakes = Allowances(HANDSHAKES_FROM_ONE, HANDSHAKES)
        self.socket = _bound(address, port)
        self.port: int = self.socket.getsockname()[1]

    def receive(self, now_s: float) -> Iterator[tuple[Link, Any]]:
        """Each message or datagram that has come, or the `PeerError` that a packet caused."""
        for packet, sender in waiting_packets(self.socket):
            if link := self.links.get(sender) or self._open(packet, sender, now_s):
                try:
                    arrivals = link.take(packet, now_s)
                except PeerError as error:
                    arrivals = [error]
                yield from ((link, each) for each in arrivals)

    def flush(self, now_s: float) -> None:
        for link in list(self.links.values()):
            link.flush(now_s)
            if link.is_closed:
                del self.links[link.peer]

    def _open(self, packet: bytes, sender: Address, now_s: float) -> Link | None:
        if len(packet) < FIRST_PACKET_BYTES:
            return None
        try:
            header = pull_quic_header(Buffer(data=packet), self._configuration.connection_id_length)
        except ValueError:
            return None
        is_first = header.packet_type is QuicPacketType.INITIAL
        is_ours = header.version in self._configuration.supported_versions
        if not (is_first and is_ours and self._handshakes.spend(sender[0], now_s)):
            return None
        quic = QuicConnection(
            configuration=self._configuration, original_destination_connection_id=header.destination_cid
        )
        self.links[sender] = Link(
            quic, lambda packet: self.socket.sendto(packet, sender), sender, FromPlayer, FROM_PLAYER, now_s
        )
        return self.links[sender]


def _bound(address: str, port: int) -> socket.socket:
    bound = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, socket.SOCK_DGRAM)
    try:
        if address == "::":
            bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        bound.bind((address, port))
    except OSError as error:
        bound.close()
        raise MachineError(
            f"cannot listen on {address}, port {port}: {error.strerror}. "
            "Is another game using it? Try another --port or --bind"
        ) from None
    with suppress(OSError):
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, BUFFER_BYTES)
    bound.setblocking(False)
    return bound
