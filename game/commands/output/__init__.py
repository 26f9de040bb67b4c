"""What the commands show: progress while they work, and the picture of a track."""
