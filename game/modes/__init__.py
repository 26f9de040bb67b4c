"""What a race is for: its field, what is kept of it, and what comes after."""
