"""Which tick a client should be at: just far enough ahead of the host for its commands to arrive in time."""

from collections import deque

from components.clock import TICK_HZ, TICK_S
from game.net.rules import online_rules
from systems.maths import clamp

SAMPLES, IN_TIME = 60, 0.9  # two seconds of states, and the share of them whose commands should not be late
EASING_S, MOST_EASING = 0.5, 0.08  # the race runs at most this much faster or slower, to close a small gap
LEAP_S = 0.1  # a larger one is closed at once
SEND_S, SLOWEST_FRAME_S = 2 * TICK_S, 0.05


class RaceClock:
    def __init__(self, now_s: float) -> None:
        self._zero_s = self._last_s = now_s
        self._leads_s: deque[float] = deque(maxlen=SAMPLES)
        self._lead_s: float | None = None
        self._frame_s = SEND_S

    def stamp_ms(self, now_s: float) -> int:
        return round((now_s - self._zero_s) * 1000) % 2**31

    def note(self, lead_ms: int) -> None:
        """What is sent at any moment arrives when the host's clock reads this much more than ours."""
        self._leads_s.append(lead_ms / 1000)

    def ticks(self, now_s: float) -> float:
        frame_s, self._last_s = now_s - self._last_s, now_s
        if not self._leads_s:
            return 0.0
        # A frame's commands leave together, and the first of them must be in time.
        self._frame_s += (clamp(frame_s, SEND_S, SLOWEST_FRAME_S) - self._frame_s) * 0.05
        usual_s = sorted(self._leads_s)[int(IN_TIME * (len(self._leads_s) - 1))]
        wanted_s = usual_s + self._frame_s + online_rules().prediction.spare_ticks * TICK_S
        if self._lead_s is None or abs(wanted_s - self._lead_s) > LEAP_S:
            self._lead_s = wanted_s
        easing = clamp((wanted_s - self._lead_s) / EASING_S, -MOST_EASING, MOST_EASING)
        self._lead_s += easing * min(frame_s, EASING_S)
        return (now_s - self._zero_s + self._lead_s) * TICK_HZ
