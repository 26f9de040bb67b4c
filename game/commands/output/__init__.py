"""What the commands show: progress, results, frame times, and the picture of a track."""
