"""Rules that decline a sentence which does not assert its 让 clause, since then neither hypothesis follows."""
