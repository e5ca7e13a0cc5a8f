import matplotlib as mpl
import pytest

from story2vec.errors import FileError
from story2vec.report.figures import figure


def test_text_stays_text_and_no_setting_leaks(tmp_path):
    before = mpl.rcParams["text.parse_math"]
    with figure(tmp_path / "a.svg", (2, 2)) as page:
        page.suptitle(r"$\broken{$ <b>")
    assert r"$\broken{$ &lt;b&gt;" in (tmp_path / "a.svg").read_text()
    assert mpl.rcParams["text.parse_math"] == before


def test_a_failed_plot_leaves_the_old_file(tmp_path):
    (tmp_path / "a.png").write_text("old")
    with pytest.raises(ZeroDivisionError), figure(tmp_path / "a.png", (2, 2)):
        raise ZeroDivisionError
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_unknown_suffix(tmp_path):
    with pytest.raises(FileError, match=r"\.png"), figure(tmp_path / "a.doc", (2, 2)):
        pass


def test_a_notebook_can_show_a_figure_without_pyplot():
    with figure(None, (2, 2)) as page:
        page.suptitle(r"$\broken{$")
    assert page._repr_png_().startswith(b"\x89PNG")
