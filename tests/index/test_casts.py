"""Characters' vectors and parts in saved models."""

import json
from pathlib import Path

import numpy as np
import pytest

from story2vec import (
    CharacterEncoder,
    Story2VecError,
    StoryIndex,
    add,
    casts_of,
    compare,
    describe,
    extract_network,
    find_parts,
    match_characters,
    read_script,
    similar_characters,
    train,
)
from story2vec.encoder.calibration import MIN_MATCH_SCORE
from tests.scripts import DEMO, random_story, script_of

DRAFT = DEMO / "drafts" / "salvage-rights.fountain"
ORBIT = DEMO / "scripts" / "cold-orbit.fountain"


def test_a_stored_cast_is_the_scripts_own_and_add_extends_them(demo_model):
    index = add(StoryIndex.load(demo_model), DRAFT)
    for path in (ORBIT, DRAFT):
        stored, fresh = casts_of(index)[path.stem], find_parts(path)
        assert stored.characters == fresh.characters and (stored.vectors == fresh.vectors).all()
    assert compare(index, "cold-orbit", "salvage-rights").characters == match_characters(
        *map(find_parts, (ORBIT, DRAFT))
    )


def test_a_saved_model_keeps_its_answers_when_another_encoder_ships(demo_model, monkeypatch):
    before = compare(StoryIndex.load(demo_model), DRAFT, "cold-orbit").characters, describe(DRAFT, demo_model)
    monkeypatch.setattr(CharacterEncoder, "shipped", None)
    script = read_script(DRAFT)  # which is never cached
    after = compare(StoryIndex.load(demo_model), script, "cold-orbit").characters, describe(script, demo_model)
    assert before[0] and before == after


def test_a_model_takes_an_encoder_of_the_users_own_and_outlives_its_file(tmp_path):
    shipped = CharacterEncoder.shipped()
    manifest = json.loads(shipped._arrays["character-encoder"].tobytes()) | {"parts": list("abcde")}
    CharacterEncoder.build(shipped.words, shipped._arrays["network"].tobytes(), manifest).save(tmp_path / "own.npz")
    train(DEMO / "scripts", "model=metrics", f"encoder={tmp_path / 'own.npz'}", "workers=2").save(tmp_path / "model")
    (tmp_path / "own.npz").unlink()
    assert list(describe(DRAFT, tmp_path / "model")[0].characters[0].parts) == list("abcde")


def test_a_character_is_their_own_best_match_and_weak_ones_are_left_out(demo_model):
    cast, library = find_parts(ORBIT), casts_of(StoryIndex.load(demo_model))
    assert match_characters(cast, cast) == [(name, name, pytest.approx(1, abs=1e-4)) for name in cast.names]
    found = similar_characters(cast, "okafor", library, k=1000)
    assert found[0][1:3] == ("cold-orbit", "OKAFOR") and min(match.score for match in found) >= MIN_MATCH_SCORE
    assert len(found) < sum(len(own.names) for own in library.values()) / 2
    with pytest.raises(Story2VecError, match="networks with networks"):
        match_characters(cast, extract_network(ORBIT))


def test_unlike_villains_score_low_and_luke_is_luke(real_data):
    films = ("Schindlers-List", "Toy-Story", "Star-Wars-A-New-Hope", "Star-Wars-The-Empire-Strikes-Back")
    schindler, toys, first, second = (find_parts(real_data / "movies" / f"{id}.txt") for id in films)
    assert schindler.match_scores(toys)[schindler.names.index("GOETH"), toys.names.index("SID")] < 0.4
    assert match_characters(first, second)[0][:2] == ("LUKE", "LUKE")


def test_a_lead_finds_a_lead_of_the_other_gender():
    films = StoryIndex.load("en-films")
    assert compare(films, "Aliens", "Jaws").characters[0][:2] == ("RIPLEY", "BRODY")


def test_models_without_casts_match_by_network_and_say_so(cli, tmp_path):
    train({"a": extract_network(random_story(0)), "b": extract_network(random_story(1))}, "model=metrics").save(
        tmp_path / "n"
    )
    train(DEMO / "scripts", "model=metrics", "encoder=null").save(tmp_path / "none")
    for model in (tmp_path / "n", tmp_path / "none", Path(__file__).parent / "saved" / "default-1"):
        first = StoryIndex.load(model).ids[0]
        run = cli("characters", model, first, DRAFT, "--json")
        assert json.loads(run.out) and "place in the network alone" in run.err


def test_a_minor_character_is_matched_by_network(cli, tmp_path):
    crowd = [script_of(*(f"A P{n} " * (16 - n) for n in range(14)), id=id) for id in "xy"]
    train(crowd, "model=metrics").save(tmp_path / "m")
    run = cli("characters", tmp_path / "m", "x", "--name", "p13", "-k", 1, "--json")
    assert json.loads(run.out)[0]["counterpart"] == "P13" and "not among the main characters" in run.err


def test_no_array_holds_a_line_that_passed_for_a_main_characters_cue():
    story = script_of("A B A B A B", [("I WILL KILL YOU TONIGHT", "x"), ("A", "y")])
    index = train([story, random_story(0)], "model=metrics")
    assert casts_of(index)["story"].names == ["A", "B", "(speaker 3)"]
    assert not any(b"KILL" in np.asarray(array).tobytes() for array in index.arrays.values())


def test_describe_gives_parts_and_marks_what_is_inferred(cli):
    western = DEMO / "scripts" / "the-water-at-dry-creek.fountain"
    (found,) = json.loads(cli("describe", western, "--json").out)
    lead = found["characters"][0]
    assert (lead["name"], lead["part"], lead["gender"], lead["gender_basis"]) == (
        "HATTIE",
        "protagonist",
        "female",
        "inferred",
    )
    assert list(lead["parts"]) == ["protagonist", "antagonist", "love-interest", "sidekick", "mentor"]
    assert "female (inferred)" in cli("describe", western).out
