"""Probes: what a frozen model's representations hold."""
