"""Track files and road files: a reader for each kind, and the writer of track files."""
