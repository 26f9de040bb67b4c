"""Real roads: reading recordings and outlines, and making them raceable."""
