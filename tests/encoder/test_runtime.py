import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec import CharacterEncoder, Story2VecError, find_parts, read_script
from story2vec.encoder.children import without_child_romance
from story2vec.encoder.reading import Reading
from story2vec.script import Direction, Scene, Script, Speech
from tests.scripts import DEMO, random_story, script_of

WESTERN = DEMO / "scripts" / "the-water-at-dry-creek.fountain"


def rewritten(script, name, text):
    scenes = [
        scene._replace(
            speeches=tuple(
                Speech(name(s.speaker), text(s.text), None, tuple(map(name, s.co_speakers))) for s in scene.speeches
            ),
            directions=tuple(d._replace(text=text(d.text)) for d in scene.directions),
        )
        for scene in script.scenes
    ]
    return replace(script, scenes=tuple(scenes), merged_names=())


@pytest.mark.parametrize("pattern", ["Zq{}x", "Person {}", "Mrs. Ждан{}", "Baron{0} Rosencrantz{0}"])
def test_renaming_the_cast_changes_nothing(pattern):
    script = rewritten(read_script(WESTERN), str, str)
    new = {name: pattern.format(9 - number) for number, name in enumerate(script.cast())}
    old = re.compile(rf"\b(?:{'|'.join(f'{name}|{name.title()}' for name in new)})\b")
    renamed = rewritten(script, lambda name: new[name].upper(), lambda text: old.sub(lambda m: new[m[0].upper()], text))
    ours, theirs = find_parts(script), find_parts(renamed)
    assert ours.read_words and set(ours.names).isdisjoint(theirs.names)
    assert (ours.codes == theirs.codes).all() and (ours.probabilities == theirs.probabilities).all()


def test_another_language_is_known_by_its_network_alone():
    script = read_script(WESTERN)
    foreign, other = (
        find_parts(rewritten(script, str, lambda text, w=w: re.sub(r"[^\W_]+", w, text))) for w in ("xq", "zv")
    )
    assert not foreign.read_words and (foreign.codes == other.codes).all()
    assert foreign.likeliest("protagonist") == "HATTIE" and set(foreign.genders) == {None}


@given(st.integers(0, 1000), st.integers(1, 40))
def test_any_cast_gets_probabilities_and_unit_vectors(seed, scenes):
    script = random_story(seed, scenes)
    cast = find_parts(script)
    assert cast.names == list(script.cast())[:12]
    assert (cast.probabilities >= 0).all() and (cast.probabilities.sum(axis=1) < 1.01).all()
    assert np.linalg.norm(cast.vectors, axis=1) == pytest.approx(1, abs=1e-5)


def test_a_monologue_has_a_cast_and_silence_has_none():
    assert [(one.name, one.part) for one in find_parts(script_of("A A")).characters] == [("A", "protagonist")]
    assert find_parts(script_of([("A", ""), ("B", "")])).names == ["A", "B"]
    with pytest.raises(Story2VecError, match="nobody speaks"):
        find_parts(script_of(""))


@given(
    st.lists(st.tuples(st.sampled_from(["ANN", "MR. B", "?", "7"]), st.text("Ann she B.,7\n", max_size=9)), min_size=1)
)
def test_no_scrap_of_a_script_breaks_it(lines):
    directions = tuple(Direction(text, place) for place, (_, text) in enumerate(lines[1:]))
    scenes = (
        Scene("", (), None, (Direction("he", 0),) * (len(lines) % 2)),
        Scene("", tuple(Speech(*own) for own in lines), None, directions),
    )
    assert np.isfinite(find_parts(Script("s", "s", scenes)).probabilities).all()


def test_a_direction_that_is_placed_outside_the_story_counts_as_at_its_end():
    speeches = (Speech("KIM", "What is it that you want?"), Speech("LEE", "You."))
    far, last = (
        find_parts(Script("s", "s", (Scene("", speeches, None, (Direction("Kim shakes her head.", place),)),)))
        for place in (10**9, 2)
    )
    assert far.characters == last.characters


def test_gender_is_what_the_text_shows_and_a_stated_one_wins():
    action = ["Kim shakes her head.", "Lee, a tall man, takes off his hat and looks at the door.", "Mary waits for it."]
    speeches = tuple(
        Speech(name, "What is it that you want?") for name in ("KIM", "LEE", "MARY", "MRS. DOE", "KING'S SPY")
    )
    script = Script("s", "s", (Scene("", speeches, None, tuple(Direction(text, 0) for text in action)),))
    assert find_parts(script).genders == ["female", "male", None, "female", None]
    kim, lee, mary, *_ = find_parts(replace(script, sexes=(("KIM", "male"),))).characters
    assert [(one.gender, one.gender_basis) for one in (kim, lee, mary)] == [
        ("male", "stated"),
        ("male", "inferred"),
        (None, None),
    ]


def story_with(*action):
    speeches = tuple(Speech(name, "What is it that you want?") for name in ("KIM", "LEE"))
    return Script("s", "s", (Scene("", speeches, None, tuple(Direction(text, 2) for text in action)),))


@pytest.mark.parametrize(
    ("action", "genders"),
    [
        ("Lee shakes his head and looks at her.", ["female", "male"]),
        ("Lee shakes his head. In comes his wife, Kim.", ["female", "male"]),
        ("Kim shakes her head and looks at him.", ["female", "male"]),
    ],
)
def test_a_word_can_mean_someone_other_than_the_last_named(action, genders):
    assert find_parts(story_with(action)).genders == genders


def test_a_vector_holds_the_gender_that_the_text_shows():
    kim, lee = find_parts(story_with("Kim shakes her head.", "Lee shakes his head.")).vectors[:, -2:]
    assert kim[0] > 0.1 and lee[1] > 0.1 and kim @ lee == 0


@pytest.mark.parametrize(
    ("action", "is_child"),
    [
        (["KIM, their six-year-old daughter, yells."], True),
        (["Lee (40) walks with Kim (8)."], True),
        (["A little girl, KIM, waits."], True),
        (["KIM, thirty-five years old, waits."], False),
        (["Kim waits six years."], False),
        (["Kim (8) plays.", "Kim, now 25, works."], False),
    ],
)
def test_a_child_is_no_love_interest(action, is_child):
    chances = without_child_romance(np.array([[0.9, 0.1]] * 2), ("love-interest",), Reading(story_with(*action)))
    assert chances.tolist() == [[0, 1] if is_child else [0.9, 0.1], [0.9, 0.1]]


def test_a_faint_sign_of_gender_is_enough_only_in_a_script_with_action():
    talk = story_with("Lee shakes his head and looks at her.").scenes[0]
    chatter = talk._replace(speeches=talk.speeches * 30, directions=())
    assert find_parts(Script("s", "s", (talk, chatter))).genders == [None, "male"]


def test_a_part_is_named_only_if_it_is_likely():
    cast = find_parts(story_with())
    for chances, part in [
        ((0.45, 0.3), None),
        ((0.55, 0.3), "protagonist"),
        ((0.1, 0.48), None),
        ((0, 0.7), "antagonist"),
    ]:
        assert replace(cast, probabilities=np.array([[*chances, 0, 0, 0]] * 2)).characters[0].part == part


def test_an_unknown_part_is_refused_with_the_known_ones():
    with pytest.raises(Story2VecError, match=r"no part 'villain'.*antagonist"):
        find_parts(story_with()).likeliest("villain")


def test_a_query_needs_no_trainer_or_compiler_and_reports_to_nobody(tmp_path):
    code = f"import sys, story2vec; story2vec.find_parts({str(WESTERN)!r})"
    code += "; print({'torch', 'sklearn', 'scipy', 'numba'} & set(sys.modules))"
    code += "; import os; print(os.environ['ORT_DISABLE_TELEMETRY'])"
    clean = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", code], text=True, env=clean).split() == ["set()", "1"]
    assert not list(tmp_path.iterdir())


def test_an_encoder_is_saved_and_loaded_and_other_files_are_refused(tmp_path):
    shipped, path = CharacterEncoder.shipped(), tmp_path / "encoder.npz"
    shipped.save(path)
    shipped.save(path)
    assert CharacterEncoder.load(path) == shipped == pickle.loads(pickle.dumps(shipped))
    assert len(pickle.dumps(shipped)) < 200
    path.write_bytes(shipped.content[:5000] + bytes(100) + shipped.content[5100:])
    np.savez(other := tmp_path / "other.npz", a=np.ones(2))
    for wrong in (path, other, WESTERN):
        with pytest.raises(Story2VecError, match="not a character encoder"):
            CharacterEncoder.load(wrong)
    with pytest.raises(Story2VecError, match="left alone"):
        shipped.save(other)


def test_two_films_that_the_encoder_learned_from(real_data):
    aliens = {one.name: one for one in find_parts(real_data / "movies" / "Aliens.txt").characters}
    assert (aliens["RIPLEY"].part, aliens["RIPLEY"].gender, aliens["HICKS"].gender) == ("protagonist", "female", "male")
    assert aliens["NEWT"].parts["love-interest"] == 0
    assert find_parts(real_data / "movies" / "Star-Wars-A-New-Hope.txt").likeliest("antagonist") == "VADER"
