"""How large a race can be, and how far a bike can be upgraded."""

MAX_LAPS, MAX_RIDERS, MAX_PLAYERS = 999, 100, 4
MAX_PEOPLE, MAX_ONLINE_RIDERS, MAX_PASSWORD = 8, 20, 128  # online
MOST_UPGRADES = 3  # of each kind
