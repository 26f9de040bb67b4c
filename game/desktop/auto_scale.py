"""The automatic render scale: the largest at which frames keep up with the display."""

from statistics import median

from components.view import Pacing


class AutoScale:
    """Vsync hides how much of a frame is spare, so the only way to find out is to try a larger scale."""

    def __init__(self, pacing: Pacing) -> None:
        self._pacing, self._step = pacing, 0
        self._frames_s: list[float] = []
        self._spell_s = self._full_frame_s = 0.0
        self._wait_s = 0.0  # until it may try another scale
        self._patience_s = pacing.retry_s[0]  # the next such wait
        self._is_trying = False  # it has just gone up a step, to see whether frames keep up
        self._is_futile = False  # even the smallest scale did not help

    @property
    def scale(self) -> float:
        return self._pacing.scales[self._step]

    def note(self, frame_s: float, period_s: float) -> None:
        """After each frame that had a scene. `period_s` is what the display and the frame cap allow."""
        self._frames_s.append(frame_s)
        self._spell_s += frame_s
        if self._spell_s >= self._pacing.spell_s and len(self._frames_s) >= self._pacing.least_frames:
            self._wait_s -= self._spell_s
            self._judge(median(self._frames_s), period_s)  # the median ignores a stall for loading
            self._frames_s, self._spell_s = [], 0.0

    def _judge(self, frame_s: float, period_s: float) -> None:
        pacing, was_trying, self._is_trying = self._pacing, self._is_trying, False
        if self._step == 0:
            self._full_frame_s = frame_s
        if frame_s <= period_s * pacing.late_above:
            if was_trying:
                self._patience_s = pacing.retry_s[0]
            if self._step and self._wait_s <= 0.0:
                self._step, self._is_trying = self._step - 1, True
        elif self._step < len(pacing.scales) - 1:
            if not (self._is_futile and self._wait_s > 0.0):
                self._step, self._is_futile = self._step + 1, False
                self._rest(longer=was_trying)
        elif frame_s > self._full_frame_s * (1.0 - pacing.least_gain):
            # Pixels are not what is slow, so fewer would only blur the picture.
            self._step, self._is_futile, self._wait_s = 0, True, pacing.retry_s[1]

    def _rest(self, longer: bool) -> None:
        if longer:
            self._patience_s = min(2 * self._patience_s, self._pacing.retry_s[1])
        self._wait_s = self._patience_s
