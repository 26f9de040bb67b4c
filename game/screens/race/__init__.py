"""The screens of a race, from loading it to its podium."""
