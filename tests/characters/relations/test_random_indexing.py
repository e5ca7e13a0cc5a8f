import math

import pytest

from story2vec.characters.relations import find_relations
from tests.scripts import script_of

LEXICON = {"good": 1, "fine": 2, "bad": -1, "vile": -3, "sad": -1}


def test_scores_are_the_cosines_of_word_counts_with_the_two_poles():
    script = script_of([("A", "Good, good and bad."), ("B", "Vile!"), ("C", "Hm.")], [("C", "Fine"), ("A", "Hm.")])
    scores = {(r.source, r.target): r.score for r in find_relations(script, "random-indexing", lexicon=LEXICON)}
    mixed, vile, fine = 2 / math.sqrt(5 * 2) - 1 / math.sqrt(5 * 3), -1 / math.sqrt(3), 1 / math.sqrt(2)
    assert scores == pytest.approx(
        {("A", "B"): mixed, ("B", "A"): vile, ("B", "C"): vile, ("C", "A"): fine, ("A", "C"): 0, ("C", "B"): 0}
    )


def test_a_line_between_two_of_one_neighbour_counts_once():
    script = script_of([("B", "Hm."), ("A", "good"), ("B", "Hm.")], [("A", "bad"), ("B", "Hm.")])
    relation = find_relations(script, "random-indexing", lexicon=LEXICON).between("A", "B")
    assert relation.evidence == pytest.approx({"positive": 1 / math.sqrt(4), "negative": 1 / math.sqrt(6)})


def test_chance_overlaps_are_small_beside_one_word_of_afinn():
    relations = find_relations(script_of([("A", "You are lucky"), ("B", "You lunatic")]), "random-indexing")
    assert [relation.score for relation in relations] == pytest.approx([875**-0.5, -(1590**-0.5)], abs=0.008)
