"""Open Screenplay Format, Fade In, Celtx and Trelby."""

import zipfile

import pytest

from story2vec.errors import FileError
from story2vec.readers import read_script, read_scripts

PARAGRAPHS = [("Scene Heading", "int. lock - day"), ("Character", "Mara"), ("Parenthetical", "low"), ("Song", "Go.")]


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def summary(script):
    return script.title, [(scene.heading, [speech[:2] for speech in scene.speeches]) for scene in script.scenes]


@pytest.mark.parametrize("attribute", ["basestylename", "baseStyleName", "basestyle"])
def test_open_screenplay_format_bare_and_zipped(tmp_path, attribute):
    body = "".join(f'<para><style {attribute}="{style}"/><text>{text}</text></para>' for style, text in PARAGRAPHS)
    document = (
        f'<document type="Open Screenplay Format document"><styles><style name="Song" {attribute}="Dialogue"/></styles>'
        f'<paragraphs>{body}</paragraphs><titlepage><para bookmark="Title"><text>Lock</text></para></titlepage>'
        "</document>"
    )
    (tmp_path / "a.xml").write_text(document)
    for path in (tmp_path / "a.xml", zipped(tmp_path / "a.fadein", {"document.xml": document})):
        assert summary(read_script(path)) == ("Lock", [("INT. LOCK - DAY", [("MARA", "Go.")])])


def test_a_celtx_project_of_two_scripts(tmp_path):
    page = (
        '<html><head><title>Lock</title></head><body><p class="sceneheading">int. lock<br></p>'
        '<p class="character">zoë</p><p class="dialog">Open<br>it <span class="softbreak">(MORE) 2.</span>now.</p>'
    )
    members = {"script-a.html": page, "script-b.html": page, "script-c.html": "<p></p>", "scratch-a.html": page}
    scripts = read_scripts(zipped(tmp_path / "a.celtx", members))
    assert [script.id for script in scripts] == ["a-1", "a-2"]
    assert summary(scripts[0]) == ("Lock", [("INT. LOCK", [("ZOË", "Open it now.")])])


TRELBY = (
    "#Version 2\n#Begin-Config \nFontSize:12\n#End-Config \n#Title-String 0.0,80.0,32,cb,Times,,Lock, Stock\n"
    ".\\int. lock\n._Mara\n.%A note.\n>:Open\n&:the ga\n.:te.\n"
)


def test_trelby_with_settings_and_a_title_page(tmp_path):
    (tmp_path / "a.trelby").write_text(TRELBY)
    script = read_script(tmp_path / "a.trelby")
    assert summary(script) == ("Lock, Stock", [("INT. LOCK", [("MARA", "Open the gate.")])])
    assert not script.scenes[0].directions


@pytest.mark.parametrize(("end", "reason"), [("Words\n", "line 12 does not start"), (">:And", "cut off")])
def test_a_damaged_trelby_file(tmp_path, end, reason):
    (tmp_path / "a.trelby").write_text(TRELBY + end)
    with pytest.raises(FileError, match=reason):
        read_script(tmp_path / "a.trelby")
