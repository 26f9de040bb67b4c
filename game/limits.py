"""How large a race can be."""

MAX_LAPS, MAX_RIDERS, MAX_PLAYERS = 999, 100, 4
