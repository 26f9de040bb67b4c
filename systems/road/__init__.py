"""Questions about the track: where am I, what is under me, what is in my way?"""
