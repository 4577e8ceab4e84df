import majka
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.dictionary.automaton import ALPHABET, Reading, compile_dictionary, is_storable


@pytest.fixture(scope="module")
def open_compiled(tmp_path_factory):
    path = tmp_path_factory.mktemp("dictionary") / "test.w-lt"

    def open_compiled(words):
        path.write_bytes(compile_dictionary(words))
        dictionary = majka.Majka(str(path))
        dictionary.tags, dictionary.compact_tag, dictionary.negative = False, True, ""
        return dictionary

    return open_compiled


def look_up(dictionary, word):
    return sorted(Reading(found["lemma"], found["compact_tag"]) for found in dictionary.find(word))


# Few letters, so that words often share beginnings and ends, or start with ne- and nej-.
WORDS = st.text("nejař-", min_size=1, max_size=8)
READINGS = st.builds(Reading, WORDS, st.sampled_from(["k1", "k5eA", "k5eAmF", "k5eNmIp3nS"]))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.dictionaries(WORDS, st.sets(READINGS, min_size=1, max_size=4), min_size=1, max_size=12), WORDS)
def test_majka_finds_exactly_what_was_compiled(open_compiled, words, other):
    dictionary = open_compiled(words)
    for word in {*words, other, *(word[:-1] for word in words)}:
        assert look_up(dictionary, word) == sorted(words.get(word, []))


def test_every_storable_letter_survives(open_compiled):
    words = {f"{letter}x": [Reading(f"y{letter}", "k1")] for letter in ALPHABET}
    dictionary = open_compiled(words)
    dictionary.flags = majka.DISALLOW_LOWERCASE
    assert {word: look_up(dictionary, word) for word in words} == words


def test_capitals_find_the_readings_of_every_letter_case(open_compiled):
    words = {word: [Reading("ž" * 40 + word, f"k{n}") for n in range(9)] for word in ["MEL", "Mel", "mel"]}
    assert len(open_compiled(words).find("MEL")) == 27


def test_words_that_inflect_alike_share_their_states():
    def verbs(stems):
        return {
            prefix + stem + ending: [Reading(stem + "at", tag + ending.replace("á", "a"))]
            for stem in stems
            for prefix, tag in [("", "k5eA"), ("ne", "k5eN")]
            for ending in ["ám", "á", "al", "ala", "at"]
        }

    one, ten = (len(compile_dictionary(verbs(f"{c}ěl" for c in letters))) for letters in ["d", "bcdfghklmp"])
    assert ten - one == 9 * 2 * 5  # an arc of five bytes for each first letter, with and without ne-


@pytest.mark.parametrize(("word", "storable"), [("žluťoučký", True), ("", False), ("a:b", False), ("señor", False)])
def test_is_storable(word, storable):
    assert is_storable(word) is storable


@pytest.mark.parametrize("words", [{}, {"a" * 99: [Reading("a", "k1")]}])
def test_refuses_what_would_crash_majka(words):
    with pytest.raises(ValueError, match=r"word|longer"):
        compile_dictionary(words)
