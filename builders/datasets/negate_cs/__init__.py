"""Czech claims with their twins of opposite polarity."""
