"""Where each view looks from."""
