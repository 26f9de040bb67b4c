"""Particles, marks on the road, and glows."""
