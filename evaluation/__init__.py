"""A release and a model to a result."""
