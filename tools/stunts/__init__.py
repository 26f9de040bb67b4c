"""Fights that are staged for the camera, by commands through the real systems."""
