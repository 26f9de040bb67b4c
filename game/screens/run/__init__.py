"""The Run's screens."""
