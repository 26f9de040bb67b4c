"""What a fixture reports: measured figures with their bounds, and traces to plot."""

import math
from collections import defaultdict
from dataclasses import dataclass

from components.events import Crashed, Recovered


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    low: float
    high: float

    @property
    def holds(self):
        return self.low <= self.value <= self.high

    @property
    def bounds(self):
        if self.low == self.high:
            return f"{self.low:g}"
        if math.isinf(self.low) or math.isinf(self.high):
            return f"at most {self.high:.4g}" if math.isinf(self.low) else f"at least {self.low:.4g}"
        return f"{self.low:.4g} to {self.high:.4g}"


class Record:
    def __init__(self):
        self.figures = []
        self.traces = defaultdict(list)

    def expect(self, name, value, low=-math.inf, high=math.inf):
        self.figures.append(Figure(name, float(value), low, high))

    def trace(self, name, seconds, value):
        self.traces[name].append((seconds, value))

    def expect_no_mishap(self, *rides):
        mishaps = sum(len(ride.events(Crashed)) + len(ride.events(Recovered)) for ride in rides)
        self.expect("crashes and recoveries", mishaps, 0, 0)
