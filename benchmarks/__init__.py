"""Synthetic hathifiles, and a runner that times whole commands on them."""
