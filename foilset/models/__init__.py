"""Loading and running models. Only `ModelSpec` is usable without the `models` extra."""

from foilset.models.spec import ModelSpec

__all__ = ["ModelSpec"]
