import json

import pytest

SCRIPT = (
    "INT. HALL - DAY\n\nMARA\nOpen it.\n\nODELL\nNo.\n\nMARA VOSS (O.S.)\nNow.\n\nMARA\nPlease.\n\nEXT. WEIR - DAY\n"
)


@pytest.fixture
def draft(tmp_path):
    (tmp_path / "the-lock.txt").write_text(SCRIPT)
    return tmp_path / "the-lock.txt"


def test_json(cli, draft):
    script = json.loads(cli("parse", draft, "--json").out)
    assert (script["id"], script["title"]) == ("the-lock", "The Lock")
    assert [(scene["heading"], scene["line"]) for scene in script["scenes"]] == [
        ("INT. HALL - DAY", 1),
        ("EXT. WEIR - DAY", 15),
    ]
    speeches = [(speech["speaker"], speech["text"], speech["line"]) for speech in script["scenes"][0]["speeches"]]
    assert speeches == [("MARA", "Open it.", 3), ("ODELL", "No.", 6), ("MARA", "Now.", 9), ("MARA", "Please.", 12)]


def test_people_see_scenes_cast_merges_and_doubts(cli, draft):
    shown = " ".join(cli("parse", draft).out.split())
    assert "1 1 INT. HALL - DAY 4 MARA, ODELL" in shown
    assert "MARA 3 MARA VOSS" in shown
    assert "It has only 4 speeches." in shown


def test_aliases_apply_and_unused_ones_are_named(cli, draft, tmp_path):
    (tmp_path / "aliases.csv").write_text("odell,The Keeper\nOdel,Mara\n")
    outcome = cli("parse", draft, "--aliases", tmp_path / "aliases.csv")
    assert "The Keeper" in outcome.out
    assert "is called 'Odel'." in outcome.err


def test_a_table_of_episodes_is_listed_worst_first(cli, tmp_path):
    (tmp_path / "lines.csv").write_text("episode,speaker,text\n" + "1,A,Go.\n1,B,No.\n" * 5 + "2,A,Go.\n2,B,No.\n")
    shown = cli("parse", tmp_path / "lines.csv").out
    assert shown.index("lines-e02") < shown.index("lines-e01")


def test_a_folder_is_listed_worst_first(cli, draft, tmp_path):
    (tmp_path / "a-long-one.txt").write_text(SCRIPT * 10)
    (tmp_path / "void.txt").touch()
    rows = json.loads(cli("parse", tmp_path, "--json").out)
    assert [(row["id"], row["speeches"], row["error"]) for row in rows] == [
        ("void", 0, "it is empty."),
        ("the-lock", 4, None),
        ("a-long-one", 40, None),
    ]
    assert "Not read: it is empty." in cli("parse", tmp_path).out


@pytest.mark.parametrize(("name", "cause"), [("missing.txt", "no such file"), ("", "holds no scripts")])
def test_errors(cli, tmp_path, name, cause):
    outcome = cli("parse", tmp_path / name)
    assert outcome.code == 1
    assert cause in outcome.err


def test_the_summary_doubts_and_a_guessed_encoding_come_first(cli, draft):
    draft.write_bytes(SCRIPT.replace("Open it.", "Ouvrez, s'il vous plaît. Déjà fermée, à côté.").encode("cp1252"))
    first, second, third, *_ = cli("parse", draft).out.splitlines()
    assert (first, second) == ("The Lock: scenes 2, speeches 4, characters 2.", "It has only 4 speeches.")
    assert third.startswith("Its encoding was guessed to be")


def test_names_that_a_format_identifies_are_not_doubted(cli, tmp_path):
    speeches = "".join(f'<sp who="#{name}"><p>Now.</p></sp>' for name in ["Marius", "Marcus"] * 20)
    (tmp_path / "rome.xml").write_text(f"<TEI><text>{speeches}</text></TEI>")
    assert "perhaps one" not in cli("parse", tmp_path / "rome.xml").out
