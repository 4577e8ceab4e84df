"""Scores a UDPipe model on a treebank's own tokens.

python -m benchmarks.quality.taggers generators/negate_cs/resources/czech.udpipe cs_pud-ud-test.conllu
"""

from collections import Counter
from pathlib import Path

import typer

from generators.udpipe import Tagger, Token
from tools.treebanks import Word, read_treebank


def is_finite(word: Word | Token) -> bool:
    """Whether the word is a finite verb. The Czech past participle counts, as it carries a clause's polarity."""
    form = word.feats.get("VerbForm")
    return word.upos in {"VERB", "AUX"} and (form == "Fin" or (form == "Part" and "Polarity" in word.feats))


def main(model: Path, treebank: Path) -> None:
    tagger = Tagger(model)
    counts: Counter[str] = Counter()
    for words in read_treebank(treebank):
        for gold, token in zip(words, tagger.tag_tokens([word.form for word in words]), strict=True):
            counts["tokens"] += 1
            counts["upos"] += token.upos == gold.upos
            counts["lemma"] += token.lemma.lower() == gold.lemma.lower()
            counts["finite"] += is_finite(gold)
            counts["tagged finite"] += is_finite(token)
            counts["both"] += is_finite(gold) and is_finite(token)
    print(f"tokens: {counts['tokens']:,}")
    print(f"part of speech: {counts['upos'] / counts['tokens']:.1%}")
    print(f"lemma: {counts['lemma'] / counts['tokens']:.1%}")
    print(f"finite verbs, precision: {counts['both'] / counts['tagged finite']:.1%}")
    print(f"finite verbs, recall: {counts['both'] / counts['finite']:.1%}")


if __name__ == "__main__":
    typer.run(main)
