"""One QUIC connection: messages on a compressed stream, and datagrams beside it.

It has no thread and no socket: its owner hands it packets and the time. aioquic has no public way to drop a
stale datagram or to read its ping, its backlog or the peer's certificate, so its version is bounded, and
`tests/game/net/test_link.py` checks each of those.
"""

import logging
import socket
import ssl
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from aioquic.quic import events
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.congestion.base import register_congestion_control
from aioquic.quic.congestion.reno import RenoCongestionControl
from aioquic.quic.connection import QuicConnection
from aioquic.quic.packet_builder import QuicSentPacket
from cryptography.x509 import Certificate

from game.net.limits import MAX_UNSENT_BYTES, Allowance, Limits, PeerError
from game.net.messages import Message

Address = tuple[Any, ...]  # as a socket gives it

STREAM, LENGTH_BYTES, PACKET_BYTES, IP_BYTES = 0, 4, 2048, 28
LEAST_WINDOW_BYTES, MOST_OUT_OF_ORDER_BYTES = 24_000, 2**22
MOST_PACKETS_AT_ONCE = 512  # so that a flood cannot keep the owner from its ticks
IDLE_S, FLUSH_EVERY_S = 120.0, 0.05

logging.getLogger("quic").addHandler(logging.NullHandler())  # or it prints a peer's mistakes


class SteadyWindow(RenoCongestionControl):
    """A race sends little, at a fixed rate. Reno's least window would starve it at a few per cent of loss."""

    def on_packets_lost(self, *, now: float, packets: Iterable[QuicSentPacket]) -> None:
        super().on_packets_lost(now=now, packets=packets)
        self.congestion_window = max(self.congestion_window, LEAST_WINDOW_BYTES)

    def on_persistent_congestion(self) -> None:
        self.congestion_window = LEAST_WINDOW_BYTES


register_congestion_control("steady", SteadyWindow)


def configuration(is_client: bool) -> QuicConfiguration:
    """A host's certificate is its own, and is known by its fingerprint."""
    return QuicConfiguration(
        alpn_protocols=["rampage"],
        congestion_control_algorithm="steady",
        idle_timeout=IDLE_S,
        is_client=is_client,
        max_datagram_frame_size=PACKET_BYTES,
        migrate_to_preferred_address=False,
        verify_mode=ssl.CERT_NONE,
    )


def waiting_packets(source: socket.socket) -> Iterator[tuple[bytes, Address]]:
    for _ in range(MOST_PACKETS_AT_ONCE):
        try:
            yield source.recvfrom(PACKET_BYTES)
        except BlockingIOError:
            return
        except OSError:  # Windows reports here that an earlier packet found nobody
            continue


class Link:
    def __init__(
        self,
        quic: QuicConnection,
        send: Callable[[bytes], object],
        peer: Address,
        expects: Any,
        limits: Limits,
        now_s: float,
    ) -> None:
        """`expects` is the union of the messages that the peer may send."""
        self.quic, self.peer, self._send = quic, peer, send
        self.opened_s = self.heard_s = self._flushed_s = now_s
        self.is_secure = self.is_closed = self._has_news = False
        self.bytes_in = self.bytes_out = self._stream_bytes = 0
        self._decoder = msgspec.msgpack.Decoder(expects)
        self._packer, self._unpacker, self._unread = zlib.compressobj(3), zlib.decompressobj(), bytearray()
        self.limits = limits
        self._messages, self._packets, self._unpacked = map(Allowance, limits[1:])

    def allow(self, limits: Limits) -> None:
        self.limits = limits
        self._messages.rate, self._packets.rate, self._unpacked.rate = limits[1:]

    @property
    def ping_s(self) -> float:
        return self.quic._loss._rtt_smoothed

    @property
    def certificate(self) -> Certificate | None:
        return self.quic.tls._peer_certificate

    @property
    def unacknowledged_bytes(self) -> int:
        stream = self.quic._streams.get(STREAM)
        return len(stream.sender._buffer) if stream else 0

    def take(self, packet: bytes, now_s: float) -> list[Any]:
        """The messages that a packet completes, and as bytes the datagrams in it."""
        self.bytes_in += len(packet) + IP_BYTES
        if not self._packets.spend(now_s):
            raise PeerError("too many packets")
        try:
            self.quic.receive_datagram(packet, self.peer, now_s)
        except Exception as error:  # a fault in the library must cost only this connection
            raise PeerError(f"a packet that cannot be read ({type(error).__name__})") from None
        if self.quic._local_max_data.used - self._stream_bytes > MOST_OUT_OF_ORDER_BYTES:
            raise PeerError("too much out of order")
        return [each for event in iter(self.quic.next_event, None) for each in self._meet(event, now_s)]

    def send(self, message: Message) -> None:
        if self.unacknowledged_bytes > MAX_UNSENT_BYTES:
            self.close()
        if not self.is_closed:
            self.send_bytes(msgspec.msgpack.encode(message))

    def send_bytes(self, body: bytes) -> None:
        packed = self._packer.compress(len(body).to_bytes(LENGTH_BYTES) + body)
        try:
            self.quic.send_stream_data(STREAM, packed + self._packer.flush(zlib.Z_SYNC_FLUSH))
        except (AssertionError, RuntimeError, ValueError):  # the peer has shut the stream
            self.close()
        self._has_news = True

    def send_datagram(self, datagram: bytes) -> None:
        """It takes the place of any that are still waiting, which under loss would arrive seconds old."""
        self.quic._datagrams_pending.clear()
        self.quic.send_datagram_frame(datagram)
        self._has_news = True

    def flush(self, now_s: float) -> None:
        """Acknowledgements wait a little, to share a packet with other data. That halves the packets."""
        is_busy = not self.is_secure or self.unacknowledged_bytes > PACKET_BYTES
        if not (self._has_news or is_busy or now_s >= self._flushed_s + FLUSH_EVERY_S):
            return
        self._has_news, self._flushed_s = False, now_s
        if (timer_s := self.quic.get_timer()) is not None and now_s >= timer_s:
            self.quic.handle_timer(now_s)
        for packet, _ in self.quic.datagrams_to_send(now_s):
            self.bytes_out += len(packet) + IP_BYTES
            with suppress(OSError):  # as good as lost
                self._send(packet)
        self.is_closed |= self.quic.is_closing()

    def close(self) -> None:
        """The peer is told at the next flush."""
        self.quic.close()
        self.is_closed = self._has_news = True

    def _meet(self, event: events.QuicEvent, now_s: float) -> Iterator[Any]:
        match event:
            case events.HandshakeCompleted():
                self.is_secure, self.heard_s = True, now_s
            case events.DatagramFrameReceived(data=datagram):
                self.heard_s = now_s
                yield datagram
            case events.StreamDataReceived(stream_id=stream, data=packed):
                if stream != STREAM:
                    raise PeerError("a second stream")
                self.heard_s, self._stream_bytes = now_s, self._stream_bytes + len(packed)
                yield from self._read(packed, now_s)

    def _read(self, packed: bytes, now_s: float) -> Iterator[Any]:
        unread, most = self._unread, int(self.limits.unpacked_bytes.burst)
        try:
            unpacked = self._unpacker.decompress(packed, most + 1)
            if self._unpacker.eof or not self._unpacked.spend(now_s, max(len(unpacked), len(packed))):
                raise PeerError("too much at once")
            unread += unpacked
            while len(unread) >= LENGTH_BYTES:
                if (length := int.from_bytes(unread[:LENGTH_BYTES])) > self.limits.message_bytes:
                    raise PeerError("a message that is too long")
                if len(unread) < (end := LENGTH_BYTES + length):
                    return
                if not self._messages.spend(now_s):
                    raise PeerError("too many messages")
                message = self._decoder.decode(unread[LENGTH_BYTES:end])
                del unread[:end]
                yield message
        except (zlib.error, msgspec.DecodeError, RecursionError, UnicodeDecodeError):
            raise PeerError("a message that cannot be read") from None
