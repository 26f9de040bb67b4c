"""Assembling a world, and listing the systems that run it."""
