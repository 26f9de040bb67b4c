"""How large a race can be, and how far a bike can be upgraded."""

MAX_LAPS, MAX_RIDERS, MAX_PLAYERS = 999, 100, 4
MOST_UPGRADES = 3  # of each kind
