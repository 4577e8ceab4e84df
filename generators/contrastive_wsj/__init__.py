"""Focused contrastive pairs and constituency tests from English text or Penn-style trees (Roth and Çano)."""
