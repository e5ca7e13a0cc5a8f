import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from story2vec.characters.speakers.address import find_namings
from story2vec.characters.speakers.examples import cue_sized
from story2vec.characters.speakers.words import phrase_rows, tokens, word_scores
from story2vec.script import Speech
from tests.characters.speakers.material import dialogue


def test_phrases_agree_with_scikit_learn():
    texts = [text for _, text in dialogue(20)] * 2
    vectorizer = CountVectorizer(
        tokenizer=lambda text: ["^", *tokens(text), "$"], token_pattern=None, ngram_range=(1, 3), binary=True
    )
    expected, rows = normalize(vectorizer.fit_transform(texts)), phrase_rows(texts)
    np.testing.assert_allclose((rows @ rows.T).toarray(), (expected @ expected.T).toarray(), atol=1e-5)


def test_a_line_is_not_scored_by_its_own_fold():
    rows, folds = phrase_rows([text for _, text in dialogue(30)]), np.arange(30) % 3
    targets = np.eye(2)[np.arange(30) % 2]
    flipped = np.where(folds[:, None] == 0, 1 - targets, targets)
    before, after = word_scores(rows, targets, folds), word_scores(rows, flipped, folds)
    np.testing.assert_allclose(before[folds == 0], after[folds == 0], atol=1e-9)
    assert not np.allclose(before[folds == 1], after[folds == 1])


def test_names_are_called_spoken_of_or_introduced():
    speeches = [
        ("Mara Voss", "I'm Mara."),
        ("Odell", "Wait, Mara!"),
        ("Guard No. 1", "No! I saw Odell, and no one else."),
    ]
    assert [(n.line, n.kind, n.characters) for n in find_namings([Speech(*speech) for speech in speeches])] == [
        (0, "introduced", ("Mara Voss",)),
        (1, "called", ("Mara Voss",)),
        (2, "named", ("Odell",)),
    ]


def test_a_nickname_belongs_to_whoever_answers_it():
    speeches = [Speech("Odell", "Over here, Skipper."), Speech("Mara", "Coming.")] * 5
    assert find_namings([*speeches, Speech("", "Thanks, Skipper.")])[-1].characters == ("Mara",)


def test_speeches_are_cut_at_sentences_where_they_can_be():
    pieces = cue_sized("Go. Now. The lower gate is leaking again.", 20)
    assert pieces == ["Go. Now.", "The lower gate is", "leaking again."]
