"""Tiers of events, the credits that they pay, and the garage that takes them."""
