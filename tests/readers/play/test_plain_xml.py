import pytest

from story2vec.readers import read_script


@pytest.mark.parametrize(
    "speech",
    [
        "<SPEECH><SPEAKER>{}</SPEAKER><LINE>Go <STAGEDIR>Aside</STAGEDIR></LINE><LINE>on.</LINE></SPEECH>",
        "<speech><speaker><b>{}</b></speaker><line>G<i>o</i> on.</line><stage>Aside</stage></speech>",
        '<dialogue character="{}">Go on.</dialogue><action>Aside</action>',
        "<character>{}</character><parenthetical>(Aside)</parenthetical><dialogue>Go on.</dialogue>",
    ],
)
def test_a_speaker_may_be_a_tag_or_an_attribute(speech, tmp_path):
    scene = f'<scene heading="Hall">{speech.format("Mara")}{speech.format("Odell")}</scene>'
    (tmp_path / "lock.xml").write_text(f"<script><title>The Lock</title>{scene * 2}</script>")
    script = read_script(tmp_path / "lock.xml")
    assert (script.title, [scene.heading for scene in script.scenes]) == ("The Lock", ["Hall", "Hall"])
    assert [speech[:2] for speech in script.speeches()] == [("Mara", "Go on."), ("Odell", "Go on.")] * 2
    assert [direction.text for direction in script.scenes[0].directions] == ["Aside", "Aside"]
