import math

import pytest

from story2vec.characters.relations import LabelledStory, RelationModel, find_relations
from story2vec.characters.relations.conduct import RULES
from story2vec.characters.relations.model import METHODS
from story2vec.errors import FileError, Story2VecError, UnsupportedStoryError
from tests.characters.feud import ENEMIES, FEUD, FRIENDS, fond, hostile
from tests.scripts import script_of

GERMAN = script_of([("A", "Ich liebe dich so sehr, mein Freund."), ("B", "Was will die Schlange in der Stadt?")] * 9)
every_method = pytest.mark.parametrize("method", METHODS)


@every_method
def test_friends_like_and_enemies_dislike_without_training(method):
    relations = find_relations(FEUD, method)
    verdicts = [relations.between(*side).verdict for pair in FRIENDS + ENEMIES for side in (pair, pair[::-1])]
    assert verdicts == ["likes"] * 4 + ["dislikes"] * 4


@every_method
def test_love_need_not_be_returned(method):
    relations = find_relations(script_of([("A", "I love you, darling."), ("B", "I hate you, idiot.")] * 5), method)
    assert relations.between("A", "B").score > relations.between("B", "A").score


@every_method
def test_every_pair_who_speak_in_a_scene_is_scored_both_ways(method):
    script = script_of([(name, "That is good.") for name in "ABC"], [(name, "That is bad.") for name in "CD"])
    pairs = {relation.source + relation.target for relation in find_relations(script, method)}
    assert pairs == {"AB", "BA", "AC", "CA", "BC", "CB", "CD", "DC"}


def test_speaking_of_someone_never_met_is_a_relation_one_way():
    relations = find_relations(script_of([("ANN", "That Cyril is a liar."), ("BOB", "Is that so?")], "CYRIL DORA"))
    assert relations.between("Ann", "Cyril").scenes == 0
    with pytest.raises(Story2VecError, match="speak in one scene"):
        relations.between("Cyril", "Ann")


@every_method
def test_renaming_the_cast_changes_no_score(method):
    renamed = script_of(*([(speech.speaker[::-1], speech.text) for speech in scene.speeches] for scene in FEUD.scenes))
    assert [r.score for r in find_relations(renamed, method)] == [r.score for r in find_relations(FEUD, method)]


def test_the_evidence_adds_up_to_the_score():
    model = RelationModel()
    assert list(model.weights_) == list(RULES)
    for relation in model.predict(FEUD):
        log_odds = math.log(relation.score / (1 - relation.score))
        assert model.weights_["likes"] + sum(relation.evidence.values()) == pytest.approx(log_odds)


@pytest.mark.parametrize("size", [2, 3, 7])
def test_even_company_is_no_evidence(size):
    script = script_of(*[[(name, "That is so.") for name in "ABCDEFG"[:size]]] * 5)
    assert find_relations(script).between("A", "B").evidence["talk"] == pytest.approx(0)


def test_strangers_are_not_enemies():
    script = script_of(*[fond("A", "B"), fond("C", "D")] * 10, "A C")
    assert find_relations(script).between("A", "C").verdict == "unclear"


def test_the_enemy_of_a_friend_counts_against():
    script = script_of(*[fond("A", "B"), hostile("B", "C"), fond("C", "D")] * 3, [("A", "Is it you?"), ("C", "It is.")])
    assert find_relations(script).between("A", "C").evidence["balance"] < 0


@every_method
def test_another_language_is_refused(method):
    with pytest.raises(UnsupportedStoryError, match="English"):
        find_relations(GERMAN, method)


@pytest.mark.parametrize("method", ["markov-logic", "random-indexing"])
def test_a_lexicon_opens_another_language(method):
    assert [r.likes for r in find_relations(GERMAN, method, lexicon={"Liebe": 1, "Schlange": -1})] == [True, False]
    with pytest.raises(UnsupportedStoryError, match="no word of the lexicon"):
        find_relations(GERMAN, method, lexicon={"amor": 1, "odio": -1})
    with pytest.raises(Story2VecError, match="scores below 0"):
        find_relations(GERMAN, method, lexicon={"liebe": 1})


def test_a_monologue_has_no_relations():
    with pytest.raises(UnsupportedStoryError, match="no two characters"):
        find_relations(script_of([("A", "That is what I have.")]))


@every_method
def test_a_timeline_shows_a_falling_out_and_ends_at_the_whole_score(method):
    script = script_of(*[fond("A", "B")] * 3, *[hostile("A", "B")] * 3)
    model = RelationModel(method)
    moments = [moment for moment in model.timeline(script, "a", "b").moments if moment.source == "A"]
    assert [moment.scene for moment in moments] == [1, 2, 3, 4, 5, 6]
    assert moments[2].recent > moments[3].recent > moments[5].recent < moments[5].score
    assert moments[5].score == pytest.approx(model.predict(script).between("A", "B").score)


@pytest.mark.parametrize("method", ["conduct", "markov-logic"])
def test_labels_can_overturn_the_defaults_and_the_weights_survive_saving(method, tmp_path):
    contrary = LabelledStory(FEUD, {pair: pair in ENEMIES for pair in FRIENDS + ENEMIES})
    RelationModel(method).fit([contrary] * 40).save(tmp_path / "weights.json")
    relations = RelationModel.load(tmp_path / "weights.json").predict(FEUD)
    assert relations.between(*ENEMIES[0]).score > relations.between(*FRIENDS[0]).score


def test_learning_needs_both_kinds_of_label():
    with pytest.raises(Story2VecError, match="a pair who like and a pair who dislike"):
        RelationModel().fit([LabelledStory(FEUD, {FRIENDS[0]: True})])


@pytest.mark.parametrize(
    "text",
    ["no", "[]", '{"method": "x", "weights": {}}', '{"method": "conduct", "weights": {"x": 1}}',
     '{"method": "conduct", "weights": {"talk": NaN}}'],
)  # fmt: skip
def test_a_file_that_holds_no_weights_is_refused(text, tmp_path):
    (tmp_path / "weights.json").write_text(text)
    with pytest.raises(FileError):
        RelationModel.load(tmp_path / "weights.json")
