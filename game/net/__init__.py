"""Online play: a host that runs the race, and clients that predict it. `docs/online.md` has the design."""
