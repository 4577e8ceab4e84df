"""Text in, rows or reasons out: one subpackage a method."""
