"""What the commands take, and the race that their flags describe."""
