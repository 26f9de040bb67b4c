"""Measurements and plots for people working on the game. Each has a `make` target."""
