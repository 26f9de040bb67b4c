"""What the game writes into the user's folder."""
