import shutil
from dataclasses import replace

import pandas as pd
import pytest

from story2vec import Story2VecError, describe, read_scripts, tabulate
from story2vec.report.talk import Talk, gender_shares, pooled_odds
from tests.scripts import DEMO, script_of

SERIES = DEMO / "series" / "lost-property.csv"
GERMAN = [("Anna", "Wo bleibt er denn nur?"), ("Bernd", "Draußen, im Regen."), ("Volk", "Hoch! Hoch!")]


def test_a_play_in_another_language_worked_out_by_hand():
    play = script_of(GERMAN, [("Cora", "Ganz allein.")], id="regen")
    play = replace(play, author="Niemand", year=1800, sexes=(("Anna", "female"), ("Bernd", "male"), ("Cora", "female")))
    row = tabulate([play]).loc["regen"]
    expected = {"year": 1800, "size": 4, "edges": 3, "density": 0.5, "diameter": 1, "components": 2, "words": 12}
    expected |= {"female_share": 7 / 12, "male_share": 3 / 12, "unknown_gender_share": 2 / 12, "lead_share": 5 / 12}
    assert row[list(expected)].to_dict() == pytest.approx(expected)
    assert row[["author", "lead", "gender_basis"]].tolist() == ["Niemand", "Anna", "stated"]
    assert row.filter(like="predicted").empty


def test_a_monologue_has_a_row_and_unknown_genders_are_not_zeros():
    row = tabulate([script_of(GERMAN[:1])]).iloc[0]
    assert row[["size", "edges", "diameter"]].tolist() == [1, 0, 0]
    assert row[["female_share", "male_characters", "gender_basis"]].isna().all()


def test_predictions_are_those_of_describe_and_only_where_the_language_allows():
    english = DEMO / "scripts" / "cold-orbit.fountain"
    table, (described,) = tabulate([english, script_of(GERMAN, id="regen")]), describe(english)
    assert table.predicted_tone_funny["cold-orbit"] == pytest.approx(described.tone["funny"], abs=1e-4)
    assert table.predicted_tag_space["cold-orbit"] == pytest.approx(described.tags["space"], abs=1e-4)
    assert table.loc["regen"].filter(like="predicted").isna().all()


def test_the_network_can_be_chosen():
    chain = [script_of("A B C D")]
    assert tabulate(chain)[["network", "edges"]].iloc[0].tolist() == ["cooccurrence", 6]
    assert tabulate(chain, "network=ab")[["network", "edges"]].iloc[0].tolist() == ["ab", 3]
    with pytest.raises(Story2VecError, match="only the settings"):
        tabulate(chain, "model=unified")


def test_a_season_is_its_episodes_joined():
    episodes, seasons = tabulate(SERIES), tabulate(SERIES, by_season=True)
    assert seasons.index.tolist() == [f"lost-property-s0{n}" for n in (1, 2, 3)]
    assert seasons.words.tolist() == episodes.groupby("season").words.sum().tolist()
    assert seasons["size"].iloc[0] == len({name for script in read_scripts(SERIES)[:2] for name in script.cast()})
    assert "season" not in tabulate([script_of("A B", id="1917"), script_of("A B", id="2012")])
    with pytest.raises(Story2VecError, match="no story has a season"):
        tabulate(DEMO / "tei", by_season=True)


def test_evidence_of_gender_adds_up_over_episodes():
    episodes = [Talk(None, {}, {}, {"Mo": odds, "Al": 0.1}, [], 0.6) for odds in (0.2, 0.3, -2.0)]
    shares = gender_shares({"Mo": 3, "Al": 1}, pooled_odds(episodes))
    assert (shares["female_share"], shares["unknown_gender_share"]) == (0.75, 0.25)


def test_genders_that_a_header_leaves_out_are_inferred():
    script = script_of([("OLD WOMAN", "You and I are late."), ("PAT", "We are not.")] * 3)
    row = tabulate([replace(script, sexes=(("PAT", "male"),))]).iloc[0]
    assert row[["female_share", "male_share", "gender_basis"]].tolist() == [5 / 8, 3 / 8, "stated and inferred"]


def test_the_command_keeps_text_as_text_and_can_write_beside_its_plays(cli, tmp_path):
    folder = shutil.copytree(DEMO / "tei", tmp_path / "plays")
    (metadata := tmp_path / "metadata.csv").write_text("id,title,size\nthe-salt-crown,=1+1,folio\n")
    for _ in range(2):
        run = cli("describe", folder, "--metadata", metadata, "--out", folder / "plays.csv")
        assert run.code == 0 and "skipped" not in run.err
    row = pd.read_csv(folder / "plays.csv", index_col="id").loc["the-salt-crown"]
    assert row[["title", "year", "metadata_size", "size"]].tolist() == ["'=1+1", 1741, "folio", 4]
    assert "left alone" in cli("describe", folder, "--out", metadata).err
    assert "is for a table" in cli("describe", folder, "--by-season").err
    assert "print the report" in cli("describe", folder, "--out", tmp_path / "report.pdf").err


def test_the_metadata_says_which_episode_a_story_is(tmp_path):
    (tmp_path / "known.csv").write_text("id,Series,Season,Episode,Author\ns01e01,Regen,3,41,Niemand\n")
    episode = script_of(GERMAN, id="s01e01")
    row = tabulate([episode], metadata=tmp_path / "known.csv").iloc[0]
    assert row[["series", "season", "episode", "author"]].tolist() == ["Regen", 3, 41, "Niemand"]
    assert tabulate([episode], metadata=tmp_path / "known.csv", by_season=True).index.tolist() == ["Regen-s03"]
