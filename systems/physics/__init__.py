"""The bike: forces, their integration, and collisions."""
