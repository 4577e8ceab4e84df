from builders.build import build
from builders.recipe import read_recipe
from foilset.manifest import Provenance


def test_a_config_for_each_phenomenon_with_no_group_in_two_splits(tmp_path):
    release = build("recast", tmp_path / "recast")
    assert [config.name for config in release.manifest.configs] == ["anaphora", "proto-roles", "paraphrase"]
    for config in release.manifest.configs:
        assert not config.skipped
        splits = [list(release.rows(config.name, split)) for split in ("train", "validation", "test")]
        assert all({row["label"] for row in rows} == {"entailment", "non-entailment"} for rows in splits)
        groups = [{row["group"] for row in rows} for rows in splits]
        assert sum(map(len, groups)) == len(set().union(*groups))


def test_the_format_of_a_users_input_names_its_config(tmp_path):
    (tmp_path / "rated.csv").write_text("sentence,word,substitute,rating,split\nA big dog.,big,large,5,test")
    recipe = read_recipe("recast").with_inputs([str(tmp_path / "rated.csv")], Provenance(license="mit"))
    [row] = build(recipe, tmp_path / "own").rows("paraphrase", "test")
    assert row["hypothesis"] == "A large dog."
