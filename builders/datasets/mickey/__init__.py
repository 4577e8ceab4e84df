"""Common-sense probes of five sentences, in several languages."""
