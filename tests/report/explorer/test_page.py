import base64
import json
import re
import shutil
import subprocess
import sys
import zlib

import numpy as np
import pytest
from lxml import html
from sklearn.manifold import trustworthiness

from story2vec import read_script, train
from story2vec.report.explorer import explore, page
from story2vec.report.explorer.places import map_places, pack_map, places_of
from tests.scripts import DEMO

DRAFT = DEMO / "drafts" / "salvage-rights.fountain"


def data_of(path):
    tree = html.parse(path).getroot()
    packed = tree.get_element_by_id("details").text.split()
    details = [json.loads(zlib.decompress(base64.b64decode(story)).partition(b"\n")[0]) for story in packed]
    return json.loads(tree.get_element_by_id("overview").text), details


def test_the_command_writes_the_page_that_python_does(cli, demo_model, demo_page, tmp_path):
    outcome = cli("explore", demo_model, DEMO / "drafts", "--out", tmp_path / "new" / "page.html")
    assert (outcome.code, outcome.out) == (0, "")
    assert (tmp_path / "new" / "page.html").read_bytes() == demo_page.read_bytes()


def test_the_page_holds_no_dialogue_even_unpacked(demo_page):
    everything = (demo_page.read_text(encoding="utf-8") + json.dumps(data_of(demo_page), ensure_ascii=False)).lower()
    scripts = map(read_script, [DRAFT, *(DEMO / "scripts").iterdir()])
    lines = [speech.text.lower() for script in scripts for scene in script.scenes for speech in scene.speeches]
    openings = {" ".join(line.split()[:6]) for line in lines if len(line.split()) >= 6}
    assert len(openings) > 100
    assert [words for words in openings if words in everything] == []


def test_the_policy_allows_no_source_but_the_page(demo_page):
    (policy,) = html.parse(demo_page).xpath("//meta[@http-equiv='Content-Security-Policy']/@content")
    rules = {name: sources for name, *sources in map(str.split, policy.split(";"))}
    assert rules["default-src"] == ["'none'"]
    assert all(re.fullmatch(r"'none'|'sha256-\S+'|data:", source) for sources in rules.values() for source in sources)


def test_aliases_apply_to_the_readers_scripts(demo, tmp_path):
    (tmp_path / "aliases.csv").write_text("alias,name\nPELL,DESH\n")
    _, details = data_of(explore(demo, DRAFT, out=tmp_path / "page.html", aliases=tmp_path / "aliases.csv"))
    assert set(details[-1]["network"]["names"]) == {"MORROW", "ILUNGA", "STATION", "DESH"}


@pytest.mark.parametrize(("name", "reason"), [("draft.fountain", "must end in .html"), ("draft.html", "also an input")])
def test_a_script_is_never_overwritten(cli, demo_model, tmp_path, name, reason):
    shutil.copy(DRAFT, tmp_path / name)
    outcome = cli("explore", demo_model, tmp_path, "--out", tmp_path / name)
    assert outcome.code == 1
    assert reason in outcome.err
    assert (tmp_path / name).read_bytes() == DRAFT.read_bytes()


def test_a_page_can_be_written_again_beside_its_drafts(demo, tmp_path):
    shutil.copy(DRAFT, tmp_path)
    first, second = (explore(demo, tmp_path, out=tmp_path / "page.html").read_bytes() for _ in range(2))
    assert first == second


def test_too_many_stories_are_refused(cli, demo_model, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MAX_STORIES", 12)
    outcome = cli("explore", demo_model, DRAFT, "--out", tmp_path / "page.html")
    assert "up to 12 stories, not 13" in outcome.err
    assert not (tmp_path / "page.html").exists()


def test_the_map_keeps_neighbours_together():
    random = np.random.default_rng(0)
    vectors = np.repeat(random.normal(size=(6, 20)), 10, axis=0) + random.normal(0, 0.3, (60, 20))
    assert trustworthiness(vectors, map_places(vectors), n_neighbors=9, metric="cosine") > 0.98


@pytest.mark.parametrize("count", [1, 2, 3, 4, 9])
@pytest.mark.parametrize("value", [0, 1])
def test_identical_and_blank_stories_get_places_of_their_own(count, value):
    places = map_places(np.full((count, 5), value, np.float32))
    assert np.abs(places).max() <= 1
    assert len(np.unique(places.round(4), axis=0)) == count


def clusters():
    """Six groups of ten, and one more story for each group."""
    random = np.random.default_rng(0)
    centres = random.normal(size=(6, 20))
    vectors = np.vstack([np.repeat(centres, 10, axis=0), centres]) + random.normal(0, 0.3, (66, 20))
    return np.split(vectors.astype(np.float32), [60])


def test_newcomers_are_placed_among_their_like_and_the_stored_map_stays():
    held, new = clusters()
    stored = pack_map(held)
    places = places_of(np.vstack([held[3:], new, held[-1:]]), stored, 57)  # three were removed, and one is copied
    assert np.array_equal(places[:57], stored["map/places"][3:])
    distances = np.linalg.norm(places[57:, None] - stored["map/places"], axis=2)
    assert (distances.argmin(axis=1) // 10).tolist() == [0, 1, 2, 3, 4, 5, 5]
    assert distances.min() > 0.001


def test_a_map_that_lacks_many_stories_is_drawn_anew():
    held, _ = clusters()
    assert np.array_equal(places_of(held, pack_map(held[:30]), 60), map_places(held))


def test_a_page_is_written_without_numba(demo_model, tmp_path):
    program = f"""
import sys
from story2vec import StoryIndex
from story2vec.report.explorer import explore
explore(StoryIndex.load({str(demo_model)!r}), {str(DRAFT)!r}, out={str(tmp_path / "page.html")!r})
sys.exit("numba" in sys.modules)"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_page_holds_only_the_columns_that_are_asked_for(cli, tmp_path):
    rows = [f"{path.stem},Studio {n % 2},{n}000" for n, path in enumerate(sorted((DEMO / "scripts").iterdir()))]
    (tmp_path / "metadata.csv").write_text("\n".join(["id,Studio,budget", *rows]))
    train(DEMO / "scripts", metadata=tmp_path / "metadata.csv").save(tmp_path / "model")
    command = ["explore", tmp_path / "model", "--out", tmp_path / "page.html"]
    for options, held in [("", ""), ("--columns STUDIO", "studio"), ("--columns all", "studio budget")]:
        outcome = cli(*command, *options.split())
        overview, details = data_of(tmp_path / "page.html")
        assert [facet["name"].lower() for facet in overview["facets"] if facet["heading"] == "Metadata"] == held.split()
        assert ("Studio 1" in json.dumps([overview, details])) == bool(held)
        assert "studio" in outcome.err.lower()
    assert "no column 'cost'" in cli(*command, "--columns", "cost").err
