"""The word lists of the rules. All words are in lower case, and match only words that are not names."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def inflect(stems: str, endings: str) -> frozenset[str]:
    """Every stem with every ending; `-` is the empty ending."""
    return frozenset(stem + ending.strip("-") for stem in stems.split() for ending in endings.split())


HARD_ADJECTIVE = "ý á é ou ého ému ém ým ých ými ýma"
PAST = "l la lo li ly"
