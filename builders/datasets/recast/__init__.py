"""Entailment pairs recast from semantic annotations."""
