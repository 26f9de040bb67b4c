"""One race in progress. Whatever runs a race runs one of these."""
