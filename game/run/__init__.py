"""The Run: ten stages, one bike, and a shop."""
