"""Sound and rumble: systems say what there is to hear, and playback mixes it."""
