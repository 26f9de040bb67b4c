"""How large a race can be."""

MAX_LAPS, MAX_RIDERS = 999, 100
