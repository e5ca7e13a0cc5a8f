import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from story2vec import find_parts, read_script
from story2vec.encoder import kernels
from story2vec.encoder.bags import EDGE_BAGS, NODE_BAGS
from story2vec.encoder.graph import cast_graph
from story2vec.encoder.names import NOBODY
from story2vec.encoder.reading import Reading
from story2vec.encoder.tokens import COMMA, SPACE, STOP, Tokens, Words, keys_of
from story2vec.lookup import Lookup
from story2vec.script import Direction, Scene, Script, Speech
from tests.scripts import DEMO, script_of


@given(st.lists(st.text("abcAB éÉжЖ1.,'’\n\0😀", max_size=30), max_size=6))
def test_tokens_are_those_of_a_regular_expression(pieces):
    words = [(number, word) for number, piece in enumerate(pieces) for word in re.findall(r"[^\W_]+", piece)]
    tokens = Tokens.of(pieces)
    assert tokens.piece.tolist() == [number for number, _ in words]
    assert tokens.capital.tolist() == [not word[0].islower() for _, word in words]
    assert tokens.key.tolist() == keys_of(word.lower() for _, word in words).tolist()


def test_compiled_kernels_give_exactly_what_interpreted_ones_give(monkeypatch):
    scripts = [read_script(path) for path in sorted((DEMO / "scripts").iterdir())[:3]]
    scripts += [script_of([("MRS. 😀", "Ждан, ma'am!"), ("ЖДАН", "")]), script_of([("A", "")])]
    results = []
    for limit in (np.inf, 0):
        monkeypatch.setattr(kernels, "MAX_INTERPRETED", limit)
        monkeypatch.setattr(kernels, "MAX_INTERPRETED_WITH_NUMBA", limit)
        results.append([(cast.characters, cast.codes.tolist()) for cast in map(find_parts, scripts)])
    assert results[0] == results[1]


def test_long_words_differ_by_their_endings_and_marks_are_kept():
    assert len(set(keys_of(["Christine", "Christina", "Christin", "Character10", "Character11"]).tolist())) == 5
    assert Tokens.of(["Ann, go on", "Why?"]).pause.tolist() == [COMMA, SPACE, STOP, STOP]


def test_a_lookup_finds_what_a_dictionary_finds():
    keys = np.random.default_rng(0).integers(1, 2**63, 6000).astype(np.uint64)
    lookup = Lookup(keys[:4000])
    assert (lookup.table == -2).any()
    assert lookup(keys).tolist() == [*range(4000), *[-1] * 2000]


@given(st.lists(st.integers(0, 40), max_size=60), st.lists(st.integers(0, 60), unique=True))
def test_words_are_numbered_and_found_as_in_a_list(keys, table):
    words, distinct = Words(np.array(keys, np.uint64) << 56), list(dict.fromkeys(keys))
    assert words.numbers.tolist() == [distinct.index(key) for key in keys]
    places = words.places_in(np.array(table, np.uint64) << 56)
    assert places.tolist() == [table.index(key) if key in table else -1 for key in distinct]


def test_a_name_goes_to_the_namesake_whom_its_title_fits():
    text = "Lady Capulet! Capulet, and Mr. Will Stone. I will go. Lady, no. Stone's boss? Boss!"
    reading = Reading(script_of([("LADY CAPULET", text)] * 2, "CAPULET", [("WILL STONE", ""), ("STONE'S BOSS", "")]))
    named = [reading.names[who] for who in reading.mentions.character[:5]]
    assert named == ["LADY CAPULET", "CAPULET", "WILL STONE", "WILL STONE", "STONE'S BOSS"]


def test_a_line_is_heard_by_the_last_other_speaker_of_its_scene_or_else_the_next():
    assert Reading(script_of("A A B C", "A")).listener.tolist() == [1, 1, 0, 1, NOBODY]


def test_each_word_goes_into_the_bags_of_those_whom_it_concerns():
    speeches = (Speech("ANN", "hello"), Speech("ANN", "Bob lies"), Speech("BOB", "never"))
    script = Script("s", "s", (Scene("", speeches, None, (Direction("Ann slaps Bob. Laughs.", 1),)),))
    words = ["hello", "lies", "never", "slaps", "laughs", "ann"]
    rows = [f"{who} {bag}" for who in ("ANN", "BOB") for bag in NODE_BAGS]
    rows += [f"{a} {bag} {b}" for a, b in (("ANN", "BOB"), ("BOB", "ANN")) for bag in EDGE_BAGS]
    bags = csr_array(cast_graph(Reading(script), keys_of(words)).bags, (len(rows), len(words))).toarray()
    assert {row: " ".join(np.array(words)[bag > 0]) for row, bag in zip(rows, bags, strict=True) if bag.any()} == {
        "ANN says": "hello lies",
        "ANN hears": "never",
        "ANN does": "slaps laughs",
        "BOB says": "never",
        "BOB hears": "hello lies",
        "BOB reputation": "lies",
        "BOB undergoes": "slaps",
        "ANN says to BOB": "hello lies",
        "ANN says of BOB": "lies",
        "ANN does to BOB": "slaps",
        "BOB says to ANN": "never",
    }
