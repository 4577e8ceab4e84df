"""The commands that make, compare and publish releases."""
