import sys

from story2vec.cli.output import print_table

ROWS = [("東京物語", 0.5, "a family [bold] visits the city"), ("M", None, "one\ntwo")]


def test_a_table_aligns_text_numbers_and_wide_letters(capsys):
    print_table(["title", "score", "about"], ROWS, "Films")
    assert capsys.readouterr().out.splitlines() == [
        "Films",
        "title      score   about",
        "─" * 50,
        "東京物語   0.500   a family [bold] visits the city",
        "M                  one",
        "                   two",
    ]


def test_a_terminal_wraps_the_widest_column(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "35")
    print_table(["title", "score", "about"], ROWS[:1])
    assert capsys.readouterr().out.splitlines()[1:] == [
        "─" * 35,
        "東京物語   0.500   a family [bold]",
        "                   visits the city",
    ]
