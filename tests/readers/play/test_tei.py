import json
import re

import pytest

from story2vec.errors import FileError
from story2vec.readers import read_script
from story2vec.readers.formats.parse_json import as_json

CAST = """<person xml:id="anna"><persName>Анна</persName></person>
<person xml:id="mara"><persName>Mara</persName></person>
<person xml:id="m1"><persName>Bote</persName></person><person xml:id="m2"><persName>Bote</persName></person>
<personGrp xml:id="GUARDS.1_X"><name>GUARDS.1_X</name></personGrp>"""


@pytest.fixture
def play(tmp_path):
    def read(body, front=""):
        (tmp_path / "lock.xml").write_text(
            '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>The Lock</title>'
            f'<title type="sub">A Comedy</title></titleStmt><listPerson>{CAST}</listPerson></teiHeader>'
            f"<text><front>{front}</front><body>{body}</body></text></TEI>",
            encoding="utf-8",
        )
        return read_script(tmp_path / "lock.xml")

    return read


def sp(who, label="X", words="<p>Now.</p>"):
    return f'<sp who="{who}"><speaker>{label}</speaker>{words}</sp>'


def test_words_and_directions_keep_their_places(play):
    words = (
        "<stage>aside</stage><l>O<emph>pen</emph> the<note>a gloss</note></l>"
        "<l>ga<pb break='no'/>te <stage>Draws.</stage>"
        "<choice><sic>nwo</sic><corr>now</corr></choice></l>"
    )
    script = play(
        '<div type="act"><head>Act I.</head><stage>A lock.</stage><div type="scene" n="1">'
        f"{sp('#anna', words=words)}<stage>Enter Mara.</stage>{sp('#mara #anna')}</div></div>"
        "<trailer>End of the comedy</trailer>",
        front="<div><stage>A comedy in one act</stage></div>",
    )
    (scene,) = script.scenes
    assert (script.title, scene.heading) == ("The Lock", "Act I, Scene 1")
    assert scene.speeches == (("Анна", "Open the gate now", None, ()), ("Mara", "Now.", None, ("Анна",)))
    assert scene.directions == (("A lock.", 0), ("aside", 0), ("Draws.", 1), ("Enter Mara.", 1))
    assert "comedy" not in repr(script.scenes).lower()


def test_every_id_is_one_character(play):
    body = sp("#m1", "BOTE.") + sp("#m2", "BOTE.") + sp("#GUARDS.1_X", "FIRST GUARD") + sp("#odell", "Odell:")
    script = play(f"<div>{body}<sp><speaker>A VOICE</speaker></sp><sp><p>Help!</p></sp></div>")
    assert list(script.cast()) == ["Bote #1", "Bote #2", "First Guard", "Odell", "A Voice", "Unnamed"]


def test_which_divisions_are_scenes(play):
    one = sp("#mara")
    script = play(
        f'<div type="act">{one}<div type="scene">{one}<div type="song">{one}</div><spGrp>{one}</spGrp></div>'
        '<div type="scene"><stage>Dumb show.</stage></div></div>',
        front=f'<div type="prologue">{one}</div>',
    )
    assert [len(scene.speeches) for scene in script.scenes] == [1, 1, 3, 0]


def test_without_divisions_scenes_are_inferred(play):
    script = play((sp("#mara") + sp("#anna")) * 4 + (sp("#m1") + sp("#m2")) * 4)
    assert [len(scene.speeches) for scene in script.scenes] == [8, 8]


def test_xml_that_is_no_play(play, tmp_path):
    with pytest.raises(FileError, match="not a play"):
        play("<p>A novel.</p>")
    (tmp_path / "feed.xml").write_text("<rss/>")
    with pytest.raises(FileError, match=r"another kind \(<rss>\)"):
        read_script(tmp_path / "feed.xml")


def test_real_plays_have_a_speech_for_every_sp(real_data):
    for path in sorted(real_data.glob("plays/*-tei/*.xml"))[::20]:
        assert len(list(read_script(path).speeches())) == len(re.findall(rb"<sp[\s>]", path.read_bytes())), path.name


def test_the_header_gives_author_year_genre_and_sexes(tmp_path):
    path = tmp_path / "lock.xml"
    path.write_text(
        '<TEI><teiHeader><fileDesc><titleStmt><title type="sub">A Comedy</title><title type="main">The Lock</title>'
        "<author><persName><forename>Imogen</forename><surname>Tarrow</surname></persName><idno>Q1</idno></author>"
        "</titleStmt><publicationStmt><date>2017</date></publicationStmt></fileDesc>"
        '<person xml:id="a" sex="FEMALE"><persName>Mara</persName></person>'
        '<person xml:id="b" sex="1"><persName>Odell</persName></person>'
        '<person xml:id="c" sex="UNKNOWN"><persName>Voice</persName></person>'
        '<term type="genreTitle">Comedy</term></teiHeader>'
        '<standOff><event type="print" when="1768"/><event type="premiere" when="1767-08-20"/>'
        '<event type="written" when="1760"/></standOff>'
        f"<text>{sp('#a')}{sp('#b')}{sp('#c')}</text></TEI>"
    )
    script = read_script(path, aliases={"Odell": "Keeper"})
    assert (script.title, script.author, script.year, script.genres) == ("The Lock", "Imogen Tarrow", 1767, ("Comedy",))
    assert script.sexes == (("Mara", "female"), ("Keeper", "male"))
    (tmp_path / "lock.json").write_text(json.dumps(as_json(script)))
    assert read_script(tmp_path / "lock.json") == script


def test_who_may_be_a_name(play):
    body = sp("LE NOTAIRE", "LE NOTAIRE.") + sp("anna mara") + sp("LE NOTAIRE, mara") + sp("#x", "CAPULET'S WIFE")
    assert [speech.speakers for speech in play(body).speeches()] == [
        ("Le Notaire",),
        ("Анна", "Mara"),
        ("Le Notaire", "Mara"),
        ("Capulet's Wife",),
    ]


def test_only_one_reading_is_spoken(play):
    words = (
        "<p><choice><unclear>cat</unclear><unclear>cot</unclear></choice> <app><rdg>one</rdg><lem>two</lem></app>"
        "<gap><desc>torn page</desc></gap><pb/>three <kinesic><desc>nods</desc></kinesic><sound>bang</sound></p>"
    )
    (scene,) = play(sp("#mara", words=words)).scenes
    assert scene.speeches[0].text == "cat two three"
    assert [direction.text for direction in scene.directions] == ["nods", "bang"]


def test_a_floating_text_stays_in_its_scene(play):
    inner = f"<floatingText><body><div>{sp('#anna')}</div></body></floatingText>"
    assert len(play(f'<div type="scene">{sp("#mara")}{inner}{sp("#anna")}</div>').scenes) == 1


def test_a_direction_in_a_label_is_no_part_of_the_name(play):
    labels = ["ODELL", "ODELL <stage>(aside)</stage>", "ODELL, <stage>kneeling.</stage>"]
    assert play("".join(sp("", label) for label in labels)).cast() == {"Odell": 3}


def test_only_the_lemma_is_spoken_at_any_level(play):
    words = '<app><rdgGrp><rdg>Go</rdg></rdgGrp><lem>Good mor\n<lb break="no"/>ning.</lem></app>'
    script = play(f"<app><rdg>{sp('#anna')}</rdg><lem>{sp('#mara', words=words)}</lem></app>")
    assert [speech[:2] for speech in script.speeches()] == [("Mara", "Good morning.")]


def test_a_name_in_parts_and_a_sex_as_a_value(play):
    name = "<persName><forename>Ines</forename><surname>Voss</surname></persName>"
    script = play(sp("#ines"), front=f'<person xml:id="ines">{name}<sex value="F"/></person>')
    assert script.sexes == (("Ines Voss", "female"),)
