"""The head-up display. It keeps to the edges of the view."""
