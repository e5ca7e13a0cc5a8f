import csv

import pytest

from story2vec.readers import read_script


@pytest.mark.parametrize(("name", "cues"), [("big-fish", 768), ("brick-and-steel", 20), ("last-birthday-card", 134)])
def test_one_script_in_three_formats(real_data, name, cues):
    scripts = [read_script(real_data / "formats/same-script" / f"{name}.{kind}") for kind in ("fdx", "fountain", "pdf")]
    assert scripts[0].cast() == scripts[1].cast() == scripts[2].cast()
    assert len(list(scripts[0].speeches())) == cues


def test_dual_dialogue_in_a_pdf(real_data):
    printed = read_script(real_data / "formats/pdf/final-draft-11-little-women.pdf")
    assert printed.cast() == read_script(real_data / "formats/fdx/little-women.fdx").cast()


def test_line_labels(real_data):
    truth, found = {"S": set(), "C": set()}, {"S": set(), "C": set()}
    for path in (real_data / "line-labels").glob("*.txt"):
        with path.with_suffix(".csv").open(encoding="utf-8", newline="") as file:
            labels = {int(row["line"]): row["label"] for row in csv.DictReader(file) if row["label"] != "?"}
        script = read_script(path)
        for label, parts in (("S", script.scenes), ("C", script.speeches())):
            truth[label] |= {(path, line) for line in labels if labels[line] == label}
            found[label] |= {(path, part.line) for part in parts if part.line in labels}
    f1 = {label: 2 * len(truth[label] & found[label]) / (len(truth[label]) + len(found[label])) for label in truth}
    assert f1["C"] >= 0.99
    assert f1["S"] >= 0.96


def test_the_footer_gives_the_title_and_nothing_else(real_data):
    script = read_script(real_data / "movies/Alien.txt")
    assert script.title == "Alien"
    assert "Sci-Fi" not in repr(script.scenes)
