"""Land that follows a real road: from its own heights, and from its surroundings if it has any."""
