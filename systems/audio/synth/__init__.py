"""Every sound in the game, made from arithmetic and seeded noise."""
