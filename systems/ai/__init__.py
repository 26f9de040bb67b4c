"""Rivals. They see the race, and write the same command that a player does."""
