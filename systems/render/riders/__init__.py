"""Animating and drawing bikes and their riders."""
