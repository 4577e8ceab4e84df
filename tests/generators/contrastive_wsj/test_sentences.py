import pytest
from hypothesis import given
from hypothesis import strategies as st

from generators.contrastive_wsj.sentences import from_text, from_tokens


@pytest.mark.parametrize(
    ("tokenised", "written"),
    [
        ("The ferry left , and we waited .", "The ferry left, and we waited."),
        ("She does n't think it 's late .", "She doesn't think it's late."),
        ("`` Row harder , '' he said .", '"Row harder," he said.'),
        ('" Row harder , " he said .', '"Row harder," he said.'),
        ("“ Row harder , ” he said .", '"Row harder," he said.'),
        ("He said `` a ` big ' boat '' .", "He said \"a 'big' boat\"."),
        ("Fees rose 4 % to $ 12 .", "Fees rose 4% to $12."),
        ("The pier -LRB- now shut -RRB- is 3\\/4 stone .", "The pier (now shut) is 3/4 stone."),
        ("The sailors ' boots were wet .", "The sailors' boots were wet."),
        ("The council ' s boat sank .", "The council's boat sank."),
        ("Mr. Holt sailed to the U.S. .", "Mr. Holt sailed to the U.S."),
        ("Is the tide out ? ?", "Is the tide out?"),
        ("We waited -- in vain ...", "We waited -- in vain..."),
        ("We waited—in vain…", "We waited -- in vain..."),
        ("The café is   shut\t!", "The café is shut!"),
    ],
)
def test_tokenised_and_running_text_become_the_same_sentence(tokenised, written):
    assert from_text(tokenised).text == written
    assert from_text(tokenised) == from_text(written)


def test_words_leave_out_punctuation_but_keep_clitics_and_abbreviations():
    sentence = from_text("\"Mr. Holt's boat (the red one) isn't here.\"")
    assert sentence.words() == ["Mr.", "Holt's", "boat", "the", "red", "one", "isn't", "here"]


PIECES = [
    "boat",
    "It",
    "U.S.",
    "5",
    "'s",
    "n't",
    "$",
    "%",
    ",",
    ".",
    "?",
    "``",
    "''",
    '"',
    "'",
    "--",
    "-LRB-",
    ")",
    "a,b",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(min_size=1, max_size=4), max_size=12))
def test_any_tokens_give_words_in_order(tokens):
    sentence, word_tokens = from_tokens(tokens)
    assert len(word_tokens) == len(sentence)
    edges = [edge for word in zip(sentence.starts, sentence.ends, strict=True) for edge in word]
    assert edges == sorted(edges)
    assert all(word and " " not in word for word in sentence.words())
