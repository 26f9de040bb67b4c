"""Hosting, joining and racing online. Only `menu` and `entries` load without the network's libraries."""
