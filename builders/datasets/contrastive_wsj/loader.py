"""The loading script of contrastive-wsj."""

from collections.abc import Callable
from pathlib import Path

from datasets import ClassLabel, Features, Value

from builders.loader import Layout, Loader
from generators.contrastive_wsj.generate import generate
from generators.contrastive_wsj.proforms import PAPER_PROFORMS
from generators.contrastive_wsj.reasons import REASONS
from generators.contrastive_wsj.standoff import TextFinder
from generators.outcomes import Row

TEXT, NUMBER = Value("string"), Value("int32")
POINTER = {"source_id": TEXT, "document": TEXT, "line": NUMBER, "source_hash": TEXT}

PAIRS = Layout(
    task="acceptability",
    languages=("en",),
    group="pair_id",
    features=Features(
        id=TEXT,
        pair_id=TEXT,
        sentence=TEXT,
        proform=TEXT,
        label=ClassLabel(names=["corrupted", "attested"]),
        original=TEXT,
        start=NUMBER,
        end=NUMBER,
        marked=Value("bool"),
        **POINTER,
    ),
    text_columns=("sentence", "original"),
)
ITEMS = Layout(
    task="constituency",
    languages=("en",),
    features=Features(
        id=TEXT,
        sentence=TEXT,
        constituent=TEXT,
        non_constituent=TEXT,
        category=TEXT,
        words=NUMBER,
        constituent_start=NUMBER,
        constituent_end=NUMBER,
        non_constituent_start=NUMBER,
        non_constituent_end=NUMBER,
        **POINTER,
    ),
    text_columns=("sentence", "constituent", "non_constituent"),
)


class ContrastiveWsj(Loader):
    REASONS = REASONS
    RESOURCES = {"proforms": PAPER_PROFORMS}
    generate = staticmethod(generate)

    @staticmethod
    def layout(config: str) -> Layout:
        return ITEMS if config.startswith("constituency") else PAIRS

    @staticmethod
    def text_finder(corpus: Path, encoding: str | None, rename: dict[str, str]) -> Callable[[Row], Row]:
        return TextFinder(corpus, encoding, rename)
