import json

import pytest

from foilset.errors import FoilsetError
from generators.recast.generate import generate

RECORD = (
    "provenance: sprl\nindex: 7\ntext: Note: Ana left.\nhypothesis: Ana moved.\nentailed: not-entailed\npartof: dev\n"
)
DNC = {
    "context": "Note: Ana left.",
    "hypothesis": "Ana moved.",
    "label": "not-entailed",
    "binary-label": False,
    "label-set": ["entailed", "not-entailed"],
    "pair-id": 7,
    "split": "dev",
    "type-of-inference": "Semantic Proto-Roles",
}


@pytest.mark.parametrize("command", ["anaphora", "proto-roles", "paraphrase"])
@pytest.mark.parametrize(("name", "text"), [("sprl_data.txt", RECORD), ("dnc.json", json.dumps([DNC], indent=4))])
def test_every_command_loads_both_formats(foilset_command, tmp_path, command, name, text):
    (tmp_path / name).write_text(text)
    assert foilset_command("generate", "recast", command, tmp_path / name, "-o", tmp_path / "out.jsonl").returncode == 0
    row = json.loads((tmp_path / "out.jsonl").read_text())
    assert [row[key] for key in ("id", "premise", "hypothesis", "label", "phenomenon", "split")] == [
        *("7", "Note: Ana left.", "Ana moved.", "non-entailment", "proto-roles", "validation")
    ]


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("\n" + RECORD.replace("not-entailed", "maybe"), ":8: unknown label 'maybe'"),
        ("\n" + RECORD.replace("hypothesis", "guess"), ":8: the record has no line 'hypothesis"),
        (RECORD, ":1: a field is given twice"),
    ],
)
def test_a_broken_record_names_its_line(tmp_path, second, message):
    (tmp_path / "data.txt").write_text(RECORD + second)
    with pytest.raises(FoilsetError, match=message):
        list(generate(tmp_path / "data.txt"))
