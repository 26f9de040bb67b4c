"""Online play: a host that runs the race, and clients that predict it. See `docs/architecture.md`."""
