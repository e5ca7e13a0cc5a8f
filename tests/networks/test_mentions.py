import pytest

from story2vec.errors import Story2VecError
from story2vec.networks import extract_network
from story2vec.networks.exports import edge_list
from story2vec.networks.mentions import resolve_mentions
from story2vec.networks.names import NameFinder
from tests.scripts import script_of

CAST = ["MARGARET HOLT", "WILL", "Mr. Oakes", "Mrs. Oakes", "Will's Boss", "Man"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Margaret, sit down.", [("Margaret", ("MARGARET HOLT",), True)]),
        ("Thanks Marg!", [("Marg", ("MARGARET HOLT",), True)]),
        ("I saw Margaret Holt's car.", [("Margaret Holt", ("MARGARET HOLT",), False)]),
        ("Ask Dr. Holt.", [("Dr. Holt", ("MARGARET HOLT",), False)]),
        ("Will you come? It will rain.", []),
        ("Will, come. Tell Will no.", [("Will", ("WILL",), True), ("Will", ("WILL",), False)]),
        ("Come in, Mrs. Oakes.", [("Mrs. Oakes", ("Mrs. Oakes",), True)]),
        ("Old Oakes is in Paris.", [("Oakes", ("Mr. Oakes", "Mrs. Oakes"), False), ("Paris", (), False)]),
        ("Man, it is cold.", []),
    ],
)
def test_names(text, expected):
    finder = NameFinder(script_of([(name, "It will do.") for name in CAST]))
    assert [(text[use.start : use.end], use.characters, use.vocative) for use in finder.find(text)] == expected


def referents(*lines):
    script = script_of([("Mr. Reed", "Morning."), ("Miss Vane", "Morning.")], lines)
    last = resolve_mentions(script)[-1]
    return [(last.speech.text[mention.start : mention.end], mention.character) for mention in last.mentions]


def test_i_is_the_speaker_and_you_the_listener():
    assert referents(("Ann", "Well?"), ("Bo", "I told you.")) == [("I", "Bo"), ("you", "Ann")]


def test_a_call_moves_you():
    found = referents(("Cy", "Well?"), ("Ann", "So?"), ("Bo", "You go, Cy. Ann, you stay."))
    assert found == [("You", "Cy"), ("Cy", "Cy"), ("Ann", "Ann"), ("you", "Ann")]


def test_he_and_she_reach_back_by_gender():
    found = referents(("Ann", "So Reed met Vane in Paris."), ("Bo", "Did he see her?"))
    assert found == [("he", "Mr. Reed"), ("her", "Miss Vane")]


def test_a_stranger_takes_the_pronoun_from_the_cast():
    assert referents(("Ann", "Forget Reed. Ask Otto, he knows."), ("Bo", "Does he?")) == [("he", None)]


SIGNALS = {
    "direct_speech": {("Ann", "Bo", 1), ("Bo", "Ann", 1)},
    "direct_reference": {("Ann", "Bo", 1)},
    "indirect_reference": {("Ann", "Cy", 1), ("Ann", "Di", 1)},
    "third_party_reference": {("Cy", "Di", 1)},
}


@pytest.mark.parametrize("signal", SIGNALS)
def test_each_signal(signal):
    script = script_of([("Ann", "I like you, Bo. Cy likes Di."), ("Bo", "Good.")], [("Cy", "Hm.")], [("Di", "Hm.")])
    network = extract_network(script, "nlp", **{name: float(name == signal) for name in SIGNALS})
    assert set(edge_list(network)) == SIGNALS[signal]
    with pytest.raises(Story2VecError, match="0 or more"):
        extract_network(script, "nlp", **{signal: -1})


def test_a_call_sends_the_line_to_someone_silent():
    script = script_of([("Ann", "Cy, come here."), ("Bo", "Leave it."), ("Ann", "No.")], [("Cy", "Hm.")])
    edges = {(a, b): weight for a, b, weight in edge_list(extract_network(script, "vocatives"))}
    assert edges == pytest.approx({("Ann", "Cy"): 1, ("Ann", "Bo"): 1, ("Bo", "Ann"): 1}, abs=0.06)


def test_without_calls_vocatives_is_listeners():
    script = script_of("A B A A C B D", "B C B")
    assert edge_list(extract_network(script, "vocatives")) == edge_list(extract_network(script, "listeners"))


def test_another_language_is_noticed(caplog):
    extract_network(script_of([("Ute", "Kommst du?"), ("Jan", "Nein.")] * 10), "nlp")
    assert "English" in caplog.text
