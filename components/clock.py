"""The simulation's fixed rate."""

TICK_HZ = 120
TICK_S = 1 / TICK_HZ
LONG_AGO = -(10**9)  # a tick for things that have not happened yet
