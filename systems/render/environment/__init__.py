"""Drawing what never moves: the road, the land, what stands on it, and the sky."""
