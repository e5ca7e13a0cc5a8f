from story2vec.readers import read_script
from story2vec.script import Direction, Scene, Speech

SPEECH = """<Paragraph Type="Character"><Text>Mara</Text></Paragraph>
<Paragraph Type="Dialogue"><Text>{}</Text></Paragraph>"""


def test_notes_and_the_title_page_are_not_script(tmp_path):
    (tmp_path / "a.fdx").write_text(f"""<FinalDraft><Content>
        <Paragraph Type="Scene Heading"><Text>int. hall</Text></Paragraph>
        <Paragraph Type="Action"><ScriptNote><Paragraph><Text>Cut?</Text></Paragraph></ScriptNote>
            <Text>Rain.</Text></Paragraph>
        {SPEECH.format("Go.")}</Content>
        <TitlePage><Content><Paragraph Alignment="Center"><Text>The Lock</Text></Paragraph>
        {SPEECH}</Content></TitlePage>
        </FinalDraft>""")
    script = read_script(tmp_path / "a.fdx")
    assert script.title == "The Lock"
    assert script.scenes == (Scene("INT. HALL", (Speech("MARA", "Go."),), None, (Direction("Rain.", 0),)),)


def test_a_cue_with_no_speech_is_action(tmp_path):
    stray = '<Paragraph Type="Character"><Text>The End</Text></Paragraph>'
    (tmp_path / "a.fdx").write_text(f"<FinalDraft><Content>{SPEECH.format('Go.')}{stray}</Content></FinalDraft>")
    assert read_script(tmp_path / "a.fdx").cast() == {"MARA": 1}
