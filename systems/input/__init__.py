"""People's input: devices are read each frame, and turned into a command each tick."""
