"""The screens that list, play and photograph replays."""
