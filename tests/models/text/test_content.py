from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone

from story2vec import GenreView, ThemeView, read_script
from story2vec.corpus.story import run_stages
from story2vec.errors import UnsupportedCorpusError
from story2vec.metadata.table import read_metadata
from story2vec.models.text import lsa
from story2vec.models.text.content import ContentView
from story2vec.models.text.noise import counts_as_a_fragment, is_noise
from story2vec.models.text.rows import rows_of
from story2vec.models.text.vocabulary import shared_words, tfidf_matrix
from story2vec.models.text.words import WORDS
from story2vec.script import Scene, Script, Speech
from tests.scripts import DEMO, script_of

SCRIPTS = [read_script(path) for path in sorted((DEMO / "scripts").iterdir())]
PLAIN = [run_stages(script, [WORDS]) for script in SCRIPTS]
LABELLED = [replace(story, genres=read_metadata(DEMO / "metadata.csv")[story.id].genres) for story in PLAIN]
SPACE_DRAFT = run_stages(read_script(DEMO / "drafts" / "salvage-rights.fountain"), [WORDS])
SPACE = {"cold-orbit", "seed-ship", "the-long-relay"}
VIEWS = [ContentView(), GenreView(), ThemeView()]


def story_of(text, id="story", genres=(), speaker="A"):
    return replace(run_stages(Script(id, id, (Scene("", (Speech(speaker, text),)),)), [WORDS]), genres=genres)


def foreign(seed, topic, length=400, genres=()):
    """A story in a made-up language, with a third of its words from the topic's own."""
    random = np.random.default_rng(seed)
    letters = "bdfgklmnprstvz"
    common, own = ([f"{stem}{a}o{b}" for a in letters for b in letters] for stem in ("qu", f"x{letters[topic]}"))
    words = [*random.choice(common, length * 2 // 3), *random.choice(own, length // 3)]
    return story_of(" ".join(words), f"f{seed}", genres)


FOREIGN = [foreign(seed, seed % 3) for seed in range(60)]


@pytest.mark.parametrize("view", VIEWS, ids=str)
def test_a_space_draft_is_nearest_to_a_space_story(view):
    view = clone(view)
    vectors = view.learn(PLAIN)
    assert PLAIN[(vectors @ view.embed([SPACE_DRAFT])[0]).argmax()].id in SPACE


@pytest.mark.parametrize("view", VIEWS, ids=str)
def test_a_trained_story_embeds_as_it_was_stored_and_strangers_get_zeros(view):
    view = clone(view)
    vectors = view.learn(PLAIN)
    restored = clone(view).restore(view.state())
    np.testing.assert_allclose(restored.embed(PLAIN[3:5]), vectors[3:5], atol=1e-6)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert not restored.embed([story_of(""), story_of("Words."), FOREIGN[0]]).any()


@pytest.mark.parametrize("view", VIEWS, ids=str)
def test_wordless_stories_support_no_view_of_words(view):
    with pytest.raises(UnsupportedCorpusError):
        clone(view).learn([story_of("", id) for id in "abc"])


@pytest.mark.parametrize("view", VIEWS, ids=str)
def test_two_copies_are_alike_even_in_a_corpus_of_two(view):
    a, b = clone(view).learn([PLAIN[0], PLAIN[0]])
    assert a @ b == pytest.approx(1, abs=1e-4)


def test_the_vocabulary_holds_no_name_and_no_word_of_one_script():
    shared = "one two three four five"
    stories = [story_of(f"secret {shared} Ann"), story_of(f"{shared} Ann"), story_of(f"Ann {shared}", speaker="ANN")]
    assert sorted(shared_words(stories, 100).words) == sorted(shared.split())


@pytest.mark.parametrize("gram_rows", [0, 400])
def test_latent_axes_match_a_dense_svd(monkeypatch, gram_rows):
    monkeypatch.setattr(lsa, "MAX_GRAM_ROWS", gram_rows)
    vocabulary = shared_words(FOREIGN, 1000)
    rows = tfidf_matrix(rows_of(FOREIGN, vocabulary.keys), vocabulary.idf)
    dense, mean = rows.toarray(), rows.mean(axis=0)
    axes, spread = lsa.latent_axes(rows, mean, len(FOREIGN), 2, seed=0)
    u, s, _ = np.linalg.svd(dense - np.outer(dense @ mean, mean) / (mean @ mean), full_matrices=False)
    expected = u[:, :2] * s[:2]
    np.testing.assert_allclose((rows @ axes) @ (rows @ axes).T, expected @ expected.T, atol=2e-3)
    np.testing.assert_allclose(spread, s[:2] / np.sqrt(len(FOREIGN)), rtol=1e-2)


def test_every_word_given_as_a_reason_is_in_the_script():
    view = ContentView()
    view.learn(PLAIN)
    for story, words in zip([*PLAIN, SPACE_DRAFT], view.explain([*PLAIN, SPACE_DRAFT], None), strict=True):
        assert words and set(words) <= set(story.features[WORDS]["spellings"].tobytes().decode().split())


def test_british_spelling_and_page_furniture_change_nothing():
    text = "You have the {} of the {}, and we {} that it is not for my {} in the {} with your ship and the crew. {}"
    american = story_of(text.format("color", "harbor", "realize", "neighbors", "theater", ""))
    british = story_of(text.format("colour", "harbour", "realise", "neighbours", "theatre", "CONTINUED: OMITTED"))
    view = ContentView().fit(PLAIN)
    a, b = view.embed([american, british])
    assert a.any() and np.array_equal(a, b)


def test_the_fragments_of_a_bad_scan_are_no_words():
    words = ["looking", "talking", "would", "ing", "ould", "king", "wo"]
    noise = is_noise(words, np.array([600.0, 600, 800, 12, 8, 90, 10]), english=False)
    assert np.array(words)[noise].tolist() == ["ing", "ould", "wo"]


@given(st.lists(st.text("abé", min_size=1, max_size=5), min_size=1, unique=True))
def test_fragments_are_counted_as_a_plain_reference_counts_them(words):
    counts, expected = np.arange(1.0, len(words) + 1), Counter()
    for word, count in zip(words, counts, strict=True):
        for cut in range(1, len(word)):
            expected[word[:cut]] += count / (len(word) - 1)
            expected[word[cut:]] += count / (len(word) - 1)
    np.testing.assert_allclose(counts_as_a_fragment(words, counts), [expected[word] for word in words])


def test_content_finds_topics_in_any_language_and_however_short_the_draft():
    view = ContentView()
    vectors = view.learn(FOREIGN)
    drafts = view.embed([foreign(100 + topic, topic, length=45) for topic in range(3)])
    assert ((drafts @ vectors.T).argmax(axis=1) % 3).tolist() == [0, 1, 2]
    assert (drafts @ drafts.T)[np.triu_indices(3, 1)].max() < 0.1
    assert {word[:2] for word in view.explain(FOREIGN, vectors)[0][:20]} == {"xb"}


def test_what_was_learned_from_english_is_not_used_on_other_languages():
    for view in ThemeView(), GenreView():
        with pytest.raises(UnsupportedCorpusError, match="English"):
            view.learn(FOREIGN)


def test_genres_are_predicted_in_any_language_from_those_that_are_known():
    names = ["Komödie", "Posse", "Tragödie"]
    view = GenreView()
    vectors = view.learn([replace(s, genres=(names[n % 3],) if n < 30 else ()) for n, s in enumerate(FOREIGN)])
    assert view.names_[vectors.argmax(axis=1)].tolist() == names * 20


@pytest.mark.parametrize("stories", [PLAIN, LABELLED, [*LABELLED[:1], *PLAIN[1:]]], ids=["none", "all", "one"])
def test_a_space_draft_is_science_fiction_however_many_genres_are_known(stories):
    view = GenreView()
    view.learn(stories)
    assert view.names_[view.probabilities([SPACE_DRAFT])[0].argmax()] == "Sci-Fi"


def test_known_genres_are_used_without_words_in_any_spelling():
    stories = [story_of("", genres=genres) for genres in [("Sci-Fi",), ("sci fi",), ("Drama", "SCI-FI"), ()]]
    vectors = GenreView().learn(stories)
    np.testing.assert_allclose(vectors @ vectors[0], [1, 1, np.sqrt(0.5), 0], atol=1e-6)


def test_unseen_stories_are_no_nearer_to_each_other_than_to_the_corpus():
    random = np.random.default_rng(0)
    words = np.array(["".join(letters) for letters in product("bcdfghjklmnprst", repeat=3)])
    topics = random.dirichlet(np.full(len(words), 0.05), 40)
    mixes = random.dirichlet(0.8 ** np.arange(40), 400)
    texts = [" ".join(random.choice(words, 300, p=mix @ topics)) for mix in mixes]
    scripts = [script_of([("A", text)], id=f"{number:03}") for number, text in enumerate(texts)]
    view = ContentView()
    vectors = np.vstack([view.fit_transform(scripts[:200]), view.transform(scripts[200:])])
    nearest = np.argsort(-vectors[200:] @ vectors.T, axis=1)[:, 1:6]
    assert np.mean(nearest >= 200) < 0.6


def test_a_year_alone_gives_a_story_no_themes():
    assert not ThemeView().fit(PLAIN).embed([replace(FOREIGN[0], year=1772)]).any()
