"""Pronoun items to pairs: the pronoun is replaced by each candidate in turn."""
