"""What the player sees and chooses around the riding."""
