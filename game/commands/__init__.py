"""A module for each command, with a `run(options)` that returns the exit status."""
