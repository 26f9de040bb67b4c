"""A bad connection, on loopback: it delays, loses, repeats and reorders UDP packets, by a seed."""

import heapq
import itertools
import random
import socket
from typing import NamedTuple

from game.net.link import waiting_packets


class Line(NamedTuple):
    ping_ms: float = 0.0
    jitter_ms: float = 0.0  # each packet takes up to half of this more or less, each way
    loss: float = 0.0  # each way
    duplicates: float = 0.0
    stragglers: float = 0.0  # the share that is held back, and overtaken


PERFECT, POOR, AWFUL = Line(), Line(120, 20, 0.03, 0.01, 0.01), Line(250, 40, 0.10, 0.02, 0.02)
STRAGGLING_MS = 40


def on_loopback():
    made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    made.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**20)
    made.bind(("127.0.0.1", 0))
    made.setblocking(False)
    return made


class Relay:
    def __init__(self, host_port, line=PERFECT, seed=0):
        self.line, self.is_cut, self.seen = line, False, None
        self._host, self._front, self._backs = ("127.0.0.1", host_port), on_loopback(), {}
        self.port = self._front.getsockname()[1]
        self._dice, self._queue, self._order = random.Random(seed), [], itertools.count()

    def poll(self, now_s):
        for packet, player in waiting_packets(self._front):
            back = self._backs.get(player) or self._backs.setdefault(player, on_loopback())
            self._carry(now_s, packet, back, self._host)
        for player, back in self._backs.items():
            for packet, _ in waiting_packets(back):
                self._carry(now_s, packet, self._front, player)
        while self._queue and self._queue[0][0] <= now_s:
            _, _, packet, way_out, to = heapq.heappop(self._queue)
            way_out.sendto(packet, to)

    def lead_to(self, host_port):
        self._host = "127.0.0.1", host_port

    def close(self):
        for each in self._front, *self._backs.values():
            each.close()

    def _carry(self, now_s, packet, way_out, to):
        line, dice = self.line, self._dice
        if self.seen is not None:
            self.seen.append(packet)
        if self.is_cut or dice.random() < line.loss:
            return
        for _ in range(1 + (dice.random() < line.duplicates)):
            delay_ms = line.ping_ms / 2 + dice.uniform(-0.5, 0.5) * line.jitter_ms
            delay_ms += STRAGGLING_MS * (dice.random() < line.stragglers)
            heapq.heappush(self._queue, (now_s + delay_ms / 1000, next(self._order), packet, way_out, to))
