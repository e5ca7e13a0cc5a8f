import pytest

from story2vec.errors import FileError
from story2vec.readers import read_script
from story2vec.script import Speech
from tests.readers.layouts import pdf

TEXT = (
    "INT. HALL - DAY\n\n                    MARA\n          Open it.\n\n                    ODELL\n          Not yet.\n"
)
SPEECHES = [Speech("MARA", "Open it."), Speech("ODELL", "Not yet.")]
LOCK = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%b> /U <%b> >> /ID [<00> <00>]" % (b"11" * 32, b"22" * 32)


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "draft.pdf").write_bytes(content)
        return read_script(tmp_path / "draft.pdf")

    return read


def test_a_slanted_watermark_is_left_out(read):
    watermark = b"BT /F 30 Tf 0.7 0.7 -0.7 0.7 100 620 Tm (CONFIDENTIAL) Tj ET"
    assert list(read(pdf(TEXT, drawing=watermark)).speeches()) == SPEECHES


def test_a_page_may_end_between_a_cue_and_its_speech(read):
    assert list(read(pdf(TEXT, lines_a_page=6)).speeches()) == SPEECHES


def test_pages_without_text_are_noted(read):
    assert "need OCR" in read(pdf(TEXT + "\n" * 200)).notes[-1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf("\n" * 120), "its 3 pages are images with no text. Run OCR"),
        (pdf(TEXT, trailer=LOCK), "encrypted"),
        (pdf(TEXT)[:300], "cut off"),
        (pdf(TEXT * 20)[:-900], "cut off"),
        (b"just words", "no PDF"),
    ],
    ids=["images", "encrypted", "cut early", "cut late", "text"],
)
def test_bad_pdfs(read, content, cause):
    with pytest.raises(FileError, match=f"draft.pdf: .*{cause}"):
        read(content)


def test_an_upright_watermark_is_left_out(read):
    watermark = b"BT /F 60 Tf 200 705 Td (JANE DOE) Tj ET"
    assert list(read(pdf(TEXT * 4, drawing=watermark, lines_a_page=7)).speeches()) == SPEECHES * 4
