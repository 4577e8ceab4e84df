"""The built-in treebank, and random ones."""

from hypothesis import strategies as st

from builders.recipe import DATASETS

TREEBANK = DATASETS / "contrastive_wsj" / "treebank"

# Content words begin with zq, so that a leak of one is easy to find.
WORDS = ["zqboat", "Zqholt", "zqsank", "zqcafé", "zq3\\/4", "Zq.", "it", "It", "of", "did", "so", "there", "I", "this"]
MARKS = [",", ".", "``", "''", "'s", "n't", "$", "--", "-LRB-", "-RRB-", "'"]
leaves = st.sampled_from(
    [f"(T {token})" for token in WORDS * 3 + MARKS] + ["(-NONE- *T*-1)", "(CODE <TURN>)", "(HYPH -)"]
)


def phrases(children, least=1):
    labels = st.sampled_from(["NP-SBJ", "VP", "PP=2", "zqlabel"])
    return st.builds(
        lambda label, parts: f"({label} {' '.join(parts)})", labels, st.lists(children, min_size=least, max_size=4)
    )


trees = phrases(phrases(leaves | phrases(leaves)), least=2)
treebanks = st.lists(trees, min_size=1, max_size=12).map("\n".join)
