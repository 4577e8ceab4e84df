"""The facts of a release, rendered as its card."""
