"""The game on a desktop: its window, its loop, and what the screens in it share."""
