"""From a file to a track: plan, centre line, ribbon, terrain, and what stands on them."""
