"""What is round the road: landmarks, terrain, water and scenery."""
