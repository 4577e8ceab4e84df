"""The loading script of recast: a config for each phenomenon."""

from datasets import ClassLabel, Features, Value

from builders.loader import Layout, Loader
from generators.recast.generate import generate
from generators.recast.pairs import LABELS
from generators.recast.proto_roles.templates import TEMPLATES
from generators.recast.reasons import REASONS

# The ratings are left out: they would give the label away.
OWN_COLUMNS = {
    "anaphora": ("pronoun", "candidate"),
    "proto-roles": ("property", "role", "predicate", "argument"),
    "paraphrase": ("word", "substitute"),
}


class Recast(Loader):
    REASONS = REASONS
    RESOURCES = {"templates": TEMPLATES}
    generate = staticmethod(generate)

    @staticmethod
    def layout(config: str) -> Layout:
        features = Features(
            **{name: Value("string") for name in ("id", "premise", "hypothesis")},
            label=ClassLabel(names=list(LABELS)),
            **{name: Value("string") for name in ("phenomenon", "premise_id", "group", *OWN_COLUMNS.get(config, ()))},
        )
        return Layout(task="nli", languages=("en",), group="group", features=features)
