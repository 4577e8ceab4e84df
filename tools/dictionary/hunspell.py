"""Reads a Hunspell dictionary, as far as cs_CZ uses the format: one-letter flags, prefixes, two layers of suffixes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    word: str
    flags: str


class Suffix(NamedTuple):
    strip: str
    add: str
    flags: str  # what may follow it


class Hunspell:
    def __init__(self, dic: Path) -> None:
        """`dic` is the word list; its rules are the .aff file beside it."""
        self.prefixes: dict[str, list[str]] = defaultdict(list)
        self._suffixes: dict[str, dict[re.Pattern[str], list[Suffix]]] = defaultdict(lambda: defaultdict(list))
        forbidden_flag = None
        for line in dic.with_suffix(".aff").read_text(encoding="utf-8").splitlines():
            match line.partition("#")[0].split():
                case ["FORBIDDENWORD", flag]:
                    forbidden_flag = flag
                case ["PFX", flag, _, add, _]:
                    self.prefixes[flag].append(add)
                case ["SFX", flag, strip, add, condition]:
                    add, _, flags = add.partition("/")
                    suffix = Suffix(strip.removeprefix("0"), add.removeprefix("0"), flags)
                    # Matched against the reversed word, so that the search does not start over at every letter.
                    backwards = "".join(reversed(re.findall(r"\[.*?]|.", condition)))
                    self._suffixes[flag][re.compile(backwards)].append(suffix)
        lines = dic.read_text(encoding="utf-8").splitlines()[1:]  # the first is a count
        entries = [Entry(*line.strip().partition("/")[::2]) for line in lines if line.strip()]
        self.forbidden = {entry.word for entry in entries if forbidden_flag and forbidden_flag in entry.flags}
        self.entries = [entry for entry in entries if entry.word not in self.forbidden]

    def suffixed(self, word: str, flag: str) -> Iterator[Entry]:
        """The forms that the suffixes of one flag make of `word`, each with the flags that it takes in turn."""
        backwards = word[::-1]
        for condition, suffixes in self._suffixes.get(flag, {}).items():
            if condition.match(backwards):
                for strip, add, flags in suffixes:
                    if word.endswith(strip) and (form := word.removesuffix(strip) + add) not in self.forbidden:
                        yield Entry(form, flags)

    def forms(self, entry: Entry, flags: str) -> set[str]:
        """The forms that those of `flags` which `entry` has make of it, without prefixes."""
        return {form.word for flag in entry.flags if flag in flags for form in self.suffixed(entry.word, flag)}
