import random
from dataclasses import replace

import pytest

from story2vec import read_script
from story2vec.corpus.story import run_stages
from story2vec.models.text.copies import near_copies
from story2vec.models.text.shingles import shingle_sketch
from story2vec.models.text.words import WORDS
from story2vec.script import Scene, Speech
from tests.scripts import DEMO, script_of

SCRIPTS = [read_script(path) for path in sorted((DEMO / "scripts").iterdir())]


def copies_among(*scripts):
    return near_copies([run_stages(script, [WORDS]) for script in scripts])


def with_speeches(change):
    return tuple(Scene("", tuple(change(scene.speeches))) for scene in SCRIPTS[0].scenes)


def reworded(speeches):
    chance = random.Random(len(speeches))
    for speech in speeches:
        yield Speech("B", " ".join("now" if chance.random() < 0.25 else word for word in speech.text.split()))


DRAFTS = {
    "every line edited": with_speeches(lambda speeches: (Speech("B", f"Well, {s.text.upper()}") for s in speeches)),
    "reworded": with_speeches(reworded),
    "run together": with_speeches(lambda speeches: [Speech("B", " ".join(s.text for s in speeches))]),
    "only its action": tuple(scene._replace(speeches=(Speech("B", "No."),)) for scene in SCRIPTS[0].scenes),
}


@pytest.mark.parametrize("scenes", DRAFTS.values(), ids=DRAFTS)
def test_a_changed_draft_is_a_copy_of_its_script_alone(scenes):
    assert copies_among(*SCRIPTS, replace(SCRIPTS[0], id="draft", scenes=scenes)) == [[SCRIPTS[0].id, "draft"]]


def invented(seed, lines):
    chance = random.Random(seed)
    return [("A", "".join(chance.choices("abcdefghij ", k=60))) for _ in range(lines)]


def test_an_excerpt_of_a_long_script_is_a_copy():
    whole = invented(0, 2000)
    scripts = [script_of(whole, id="whole"), script_of(whole[700:715], id="sides"), script_of(invented(1, 2000))]
    assert copies_among(*scripts) == [["whole", "sides"]]


def test_a_short_script_of_quotations_does_not_join_its_sources():
    first, second = invented(0, 300), invented(1, 300)
    scripts = [script_of(first, id="a"), script_of(second, id="b"), script_of(first[:5] + second[:2], id="quotes")]
    assert copies_among(*scripts) == [["a", "quotes"]]


@pytest.mark.parametrize(
    "lines",
    [
        ["어젯밤 부두에서 시장을 죽였어", "시체는 낡은 창고에 숨겨 두었어", "경찰에게는 절대 말하지 마"],
        ["我昨天晚上在码头杀了市长", "尸体藏在旧码头的仓库里", "password是她的生日 OK"],
    ],
)
def test_three_lines_of_korean_or_chinese_are_enough(lines):
    first = script_of([("A", line) for line in lines], id="v1")
    second = script_of([("B", f"{line.replace(' ', '')}!") for line in [*lines, "끝"]], id="v2")
    assert copies_among(first, second, *SCRIPTS[:2]) == [["v1", "v2"]]


@pytest.mark.parametrize("text", ["", "...", "Too short to count", "\ud800"])
def test_a_text_of_under_twenty_letters_has_no_shingles(text):
    assert not len(shingle_sketch(text))


@pytest.mark.parametrize("block", [1, 5, 256])
def test_copies_are_found_across_blocks_of_stories(block, monkeypatch):
    monkeypatch.setattr("story2vec.models.text.copies.BLOCK_STORIES", block)
    draft = replace(SCRIPTS[0], id="draft", scenes=with_speeches(reworded))
    assert copies_among(*SCRIPTS, draft) == [[SCRIPTS[0].id, "draft"]]
