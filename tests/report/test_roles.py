from story2vec import extract_network, social_roles
from story2vec.report.roles import plot_labels
from tests.scripts import script_of


def test_each_panel_shows_those_who_have_interacted_by_then():
    page = plot_labels(social_roles(extract_network(script_of("A B A", "A C A C A C A D"), "adjacent")))
    first, second = ([text.get_text() for text in axes.texts] for axes in page.axes)
    assert sorted(first[1::2]) == ["A", "B"]
    assert dict(zip(second[1::2], second[::2], strict=True)) == {"A": "P", "C": "m", "B": "e", "D": "e"}
