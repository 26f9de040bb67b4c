"""Plain data: everything that the game knows, and nothing that it does."""
