"""Can a set be solved without the skill that it claims to test, and are its rows sound? Needs no torch."""
