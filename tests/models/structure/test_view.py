import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.linalg import subspace_angles
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from story2vec.errors import Story2VecError
from story2vec.models.structure import projection
from story2vec.models.structure.view import StructureView
from story2vec.networks import extract_network
from tests.models.structure.casts import random_script
from tests.scripts import script_of

SCRIPTS = [random_script(seed) for seed in range(60)]


@pytest.fixture(scope="module")
def view():
    return StructureView().fit(SCRIPTS)


def without_every_fifth_scene(script):
    return replace(script, scenes=tuple(scene for number, scene in enumerate(script.scenes) if number % 5 != 2))


def test_names_and_words_change_nothing(view):
    turns = [
        [
            (f"Person {chr(187 - ord(speech.speaker))}", "A, listen to B! " * n)
            for n, speech in enumerate(scene.speeches)
        ]
        for scene in SCRIPTS[0].scenes
    ]
    assert np.array_equal(view.transform([script_of(*turns)]), view.transform(SCRIPTS[:1]))


def test_a_network_gets_the_vector_of_its_script(view):
    assert np.array_equal(view.transform([extract_network(SCRIPTS[0])]), view.transform(SCRIPTS[:1]))


def test_the_network_option_chooses_the_extraction():
    by_option = StructureView(network={"method": "scene"}).fit_transform(SCRIPTS[:5])
    assert np.array_equal(by_option, StructureView().fit_transform([extract_network(s, "scene") for s in SCRIPTS[:5]]))


def test_a_cut_draft_finds_its_story(view):
    scores = view.transform(map(without_every_fifth_scene, SCRIPTS)) @ view.transform(SCRIPTS).T
    assert np.mean(scores.argmax(axis=1) == np.arange(len(SCRIPTS))) >= 0.9


@pytest.mark.parametrize("size", [1, 2, 12])
def test_a_small_corpus_gives_each_story_one_vector_in_any_order(size):
    scripts = [random_script(seed, scenes=1 + seed) for seed in range(size)]
    view = StructureView()
    vectors = view.fit_transform(scripts)
    assert vectors.shape == (size, 48)
    assert np.linalg.norm(vectors, axis=1) == approx(1)
    assert StructureView().fit_transform(scripts[::-1])[::-1] == approx(vectors, abs=1e-12)
    assert StructureView().restore(view.state()).transform(scripts[-1:]) == approx(vectors[-1:], abs=1e-12)


def test_two_stories_are_not_made_opposites():
    draft, twin = StructureView().fit_transform([SCRIPTS[0], without_every_fifth_scene(SCRIPTS[0])])
    ensemble, duet = StructureView().fit_transform([SCRIPTS[0], script_of("A B A B", "B A")])
    assert draft @ twin > 0.8
    assert ensemble @ duet < 0.3


def test_a_monologue_and_a_bad_size_are_refused(view):
    with pytest.raises(Story2VecError, match="talk to each other"):
        view.transform([script_of("A A", "B")])
    with pytest.raises(Story2VecError, match="dimensions"):
        StructureView(dimensions=0).fit(SCRIPTS[:2])


def test_the_directions_are_those_of_scikit_learns_discriminant(monkeypatch):
    monkeypatch.setattr(projection, "RIDGE", 0)
    random = np.random.default_rng(0)
    profiles = random.normal(size=(200, 4)) @ random.normal(size=(4, 4))
    profiles -= profiles.mean(axis=0)
    changes = random.normal(size=(200, 1, 4)) * [0.1, 0.3, 1, 3]
    drafts = profiles[:, None] + np.hstack([changes, -changes])
    reference = LinearDiscriminantAnalysis().fit(drafts.reshape(-1, 4), np.repeat(np.arange(200), 2)).scalings_
    _, directions = projection.stable_directions(profiles, drafts, 2)
    assert subspace_angles(directions, reference[:, :2]) == approx(0, abs=0.01)


def test_the_stage_needs_no_heavy_library_and_the_view_no_torch():
    program = """
import sys
import story2vec.models.structure.profile, story2vec.index.counterparts
print(sorted({"sklearn", "torch", "numba"} & sys.modules.keys()))
from story2vec.models.structure.view import StructureView
from tests.scripts import script_of
StructureView().fit([script_of("A B")]).transform([script_of("A B C")])
print("torch" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["[]", "False"]


def test_real_plays_find_their_other_edition(real_data):
    names = ["coriolanus", "cymbeline", "hamlet", "macbeth", "othello", "pericles"]
    view = StructureView()
    tei = view.fit_transform([real_data / f"plays/shakespeare-tei/{name}.xml" for name in names])
    html = view.transform([real_data / f"plays/shakespeare-html/{name}.html" for name in names])
    assert (html @ tei.T).argmax(axis=1).tolist() == list(range(6))
