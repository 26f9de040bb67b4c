"""What every other layer stands on: files, paths, errors, limits and tuning."""
