"""Real roads: making a recording or an outline raceable. `importing` is the way in."""
