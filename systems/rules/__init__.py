"""The rules of the race: fighting, crashing, progress and recovery."""
