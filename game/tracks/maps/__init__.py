"""Real places: OpenStreetMap extracts and SRTM tiles become a road's surroundings."""
