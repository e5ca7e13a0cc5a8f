import re
import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec import extract_network, read_script
from story2vec.models.statistics import length_in_words
from story2vec.models.text.words import count_words, tally, word_keys
from story2vec.script import Direction, Scene, Script, Speech
from tests.scripts import script_of


def counted(script):
    arrays = count_words(script)
    return dict(zip(arrays["spellings"].tobytes().decode().split(), arrays["counts"].tolist(), strict=True))


def spoken(*speeches):
    return counted(Script("a", "a", (Scene("", tuple(Speech(*speech) for speech in speeches)),)))


def test_headings_action_and_speech_are_counted_and_names_are_not():
    speeches = Speech("ROSE", "A rose, Tom? Tom's rose!"), Speech("TOM", "Rose, it's 42.")
    scene = Scene("INT. SHED", speeches, directions=(Direction("ROSE leaves the shed.", 1),))
    assert counted(Script("a", "a", (scene,))) == {"int": 1, "shed": 2, "rose": 2, "it": 1, "leaves": 1, "the": 1}
    assert count_words(Script("a", "a", (scene,)))["names"].tolist() == word_keys(["tom"]).tolist()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("L’été—l'ÉTÉ", {"été": 2}),
        (unicodedata.normalize("NFD", "süß, SÜSS"), {"süss": 2}),
        ("ﬁre fi\u00adre", {"fire": 2}),
        ("नमस्ते दुनिया। नमस्ते", {"नमस्ते": 2, "दुनिया": 1}),
        ("범인은사실그의친형이다. 정말 감사하겠습니다", {"정말": 1, "감사하겠습니다": 1}),
        ("ㄨㄛㄕㄚㄌㄜㄕㄓㄤ ꦲꦏꦸꦩꦠꦺꦤꦶ USB仓库", {"usb": 1, "仓库": 1}),
        ("Привет, мир!", {"привет": 1, "мир": 1}),
    ],
)
def test_words_of_other_languages(text, words):
    assert spoken(("A", text)) == words


def test_a_name_is_removed_in_a_language_without_capitals():
    assert spoken(("דנה", "שלום"), ("A", "שלום דנה")) == {"שלום": 2}


@given(st.lists(st.text("abC éß,.'-1\n", max_size=30), max_size=5))
def test_the_fast_tally_matches_a_regular_expression(pieces):
    assert tally(pieces) == Counter(re.findall(r"[^\W\d]+", " ".join(pieces)))


@given(st.lists(st.text("aBßé𐐀", min_size=1, max_size=10) | st.sampled_from(["aaaaaaaa", "aaaaaaaaa", "Rose", "rose"])))
def test_counting_matches_a_plain_reference_on_either_side_of_eight_bytes(words):
    kept = (word.casefold() for word in words if word != "Rose")
    assert spoken(("ROSE", " ".join(words))) == Counter(word for word in kept if len(word) > 1)


@given(st.text("a. \t\n\0\x1c\xa0\u2003\u3000é😀"))
def test_length_in_words_is_that_of_a_split(text):
    for repeated in (text, text * 1000):
        assert length_in_words(repeated) == len(repeated.split())


def test_keys_are_sorted_and_belong_to_their_spellings():
    arrays = count_words(script_of([("A", "one two three four five six")]))
    assert np.array_equal(arrays["keys"], np.sort(arrays["keys"]))
    assert np.array_equal(arrays["keys"], word_keys(arrays["spellings"].tobytes().decode().split()))


def test_a_network_has_no_words():
    assert counted(extract_network(script_of("A B A"))) == {}


def test_a_site_footer_does_not_leak_its_genres(real_data):
    words = counted(read_script(real_data / "movies" / "Alien.txt"))
    assert not {"genres", "writers", "thriller", "ripley"} & words.keys()
    assert words["ship"] > 5
