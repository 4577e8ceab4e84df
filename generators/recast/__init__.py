"""Entailment pairs from semantic annotations: anaphora, proto-roles and paraphrase."""
