"""A module for each command, with a `run(options)` that returns the exit status.

`game.cli` imports only the one that is asked for. Every command's flags are in `arguments/flags.py`.
"""
