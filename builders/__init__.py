"""Rows to a release, and a release to the Hub."""
