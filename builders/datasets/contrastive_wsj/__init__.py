"""Focused contrastive pairs and constituency tests."""
