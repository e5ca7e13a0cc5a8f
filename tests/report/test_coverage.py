import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from lxml import html

from story2vec import StoryIndex, describe, read_script, write_report
from story2vec.report.coverage.findings import Standing, examine
from tests.scripts import DEMO, script_of

DRAFT = DEMO / "drafts" / "salvage-rights.fountain"


@pytest.fixture(scope="module")
def index(demo_model):
    return StoryIndex.load(demo_model)


def page_of(script, tmp_path, **options):
    return html.parse(write_report(script, tmp_path / "report.html", **options)).getroot()


def cells(page, table):
    return [[cell.text_content() for cell in row] for row in page.xpath(f"//table[@class='{table}']/tr[td]")]


def test_a_percentile_counts_equals_half():
    assert Standing(2, np.array([1, 2, 3, 4])).percentile == 37.5


def test_its_figures_are_those_of_the_script_and_its_library(index, tmp_path):
    page, script = page_of(DRAFT, tmp_path, model=index), read_script(DRAFT)
    assert {row[0]: int(row[5]) for row in cells(page, "cast")} == script.cast()
    assert sum(float(row[4][:-1]) for row in cells(page, "cast")) == pytest.approx(100, abs=0.5)
    assert cells(page, "comps")[0][0].startswith(index.most_similar(DRAFT)[0].title)
    casts = [own.statistics["characters"] for own in describe(DEMO / "scripts")]
    assert sorted(examine(index, [script])[0].standings["characters"].peers) == sorted(casts)
    assert len(cells(page, "standings")) == 5
    scenes = Counter(name for scene in script.scenes for name in {speech.speaker for speech in scene.speeches})
    assert {row[0]: int(row[6]) for row in cells(page, "cast")} == scenes
    assert not any(speech.text in page.text_content() for speech in script.speeches() if len(speech.text) > 20)


def test_what_is_inferred_is_marked_and_what_is_stated_is_not(index, tmp_path):
    page = page_of(DRAFT, tmp_path, model=index)
    marked = {heading.text for heading in page.xpath("//h2[span[@class='basis']]")}
    assert {"Tone", "Genres", "Tags", "Comps", "Who talks with whom"} <= marked
    assert set(page.xpath("//table[@class='cast']/tr/td[position() < 3]/@class")) == {"inferred"}
    play = page_of(DEMO / "tei" / "the-salt-crown.xml", tmp_path, model=index)
    assert play.xpath("//table[@class='cast']/tr/td[1][not(@class)]/text()").count("male") == 3


def test_a_script_is_not_its_own_comp(index):
    (found,) = examine(index, [read_script(DEMO / "scripts" / "cold-orbit.fountain")])
    assert found.comps and "cold-orbit" not in [comp.id for comp in found.comps]


def test_its_own_film_is_known_by_a_title_that_is_spelled_otherwise_and_is_named(index, tmp_path):
    script = replace(read_script(DEMO / "scripts" / "cold-orbit.fountain"), id="draft", title="THE COLD-ORBIT")
    page = page_of(script, tmp_path, model=index)
    assert not any("Cold Orbit" in row[0] for row in cells(page, "comps"))
    assert "Cold Orbit is left out" in page.text_content()


def test_names_stand_as_written_and_lost_pages_are_named_first(index, tmp_path):
    lost = "3 of its 9 pages have no text and need OCR."
    script = replace(script_of("McCLANE O'NEIL C-3PO McCLANE"), notes=("A long note. " * 40, lost))
    page = page_of(script, tmp_path, model=index)
    assert {row[0] for row in cells(page, "cast")} == {"McCLANE", "O'NEIL", "C-3PO"}
    assert page.xpath("//header/following-sibling::*[1]/text()") == [lost]


def test_users_text_stays_text_and_the_page_loads_nothing(index, tmp_path):
    markup = "</title><script>x</script><img src=x>"
    script = replace(script_of([("<b>Al</b>", "You and I."), ("Bo\x1b", "We are.")] * 3), title=markup, notes=(markup,))
    page = page_of(script, tmp_path, model=index)
    assert page.findtext(".//h1") == markup
    assert not page.xpath("//script | //img | //link | //*[@src or @href]")
    assert {row[0].strip() for row in cells(page, "cast")} == {"<b>Al</b>", "Bo"}


def test_another_language_gets_one_sheet_without_predictions(tmp_path):
    play = script_of([("Jürgen", "Wo bleibt er denn nur?"), ("Anna", "Draußen, im Regen.")] * 3)
    page = page_of(replace(play, year=1772), tmp_path)
    assert len(page.find_class("sheet")) == 1
    assert not cells(page, "comps") and not cells(page, "tone")
    assert cells(page, "cast")[0][0] == "Jürgen"


def test_a_model_without_counts_gives_no_percentiles(index, tmp_path):
    older = StoryIndex({name: array for name, array in index.arrays.items() if name != "statistics"})
    page = page_of(DRAFT, tmp_path, model=older)
    assert cells(page, "comps") and not cells(page, "standings")


def test_it_replaces_only_a_report(cli, demo_model, tmp_path):
    for _ in range(2):
        assert cli("describe", DRAFT, DEMO / "plays", "--model", demo_model, "--out", tmp_path / "a.html").code == 0
    assert (tmp_path / "a.html").read_text(encoding="utf-8").count("<article>") == 2
    (mine := tmp_path / "mine.html").write_text("<p>Mine")
    assert "left alone" in cli("describe", DRAFT, "--out", mine).err


def test_drafts_of_one_name_in_two_folders_are_told_apart(index, tmp_path):
    for folder in ("may", "june"):
        shutil.copytree(DRAFT.parent, tmp_path / folder)
    credits = page_of([tmp_path / "may", tmp_path / "june"], tmp_path, model=index).find_class("credits")
    assert [line.text.split()[-1] for line in credits] == ["june/salvage-rights", "may/salvage-rights"]


def test_it_loads_no_slow_library(tmp_path):
    code = f"import sys, story2vec; story2vec.write_report({str(DRAFT)!r}, 'a.html'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert not {"matplotlib", "networkx", "pandas", "sklearn", "torch"}.intersection(loaded)


def test_a_sign_of_misreading_comes_first(index, tmp_path):
    script = read_script(DRAFT)
    noise = script_of([(f"SHOT {letter}", "Smoke.") for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"])
    page = page_of(replace(script, scenes=script.scenes + noise.scenes), tmp_path, model=index)
    assert "names speak only once" in page.find_class("notice")[0].text
    assert not page_of(script, tmp_path, model=index).find_class("notice")
