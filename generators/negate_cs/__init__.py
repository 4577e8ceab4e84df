"""Czech claims and their twins of opposite polarity."""
