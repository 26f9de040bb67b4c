"""Sessions that nobody watches: simulated, checked, or timed for medals."""
