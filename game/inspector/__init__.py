"""The inspector: looking into a running race, changing it, and moving through its time."""
