import pytest

from story2vec.errors import FileError
from story2vec.files.text import MAX_BYTES, guessed_encodings, read_text

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "draft.txt").write_bytes(content)
        return tmp_path / "draft.txt"

    return save


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("name", ["ÉLODIE", "Nuñez", "Søren", "THÉRÈSE", "O’Neil", "João", "Mara"])
def test_one_accented_name(saved, encoding, name):
    text = f"{name}: Open the gate, the water is rising.\nBob: Not yet, wait a little.\n" * 3
    assert read_text(saved(text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", UNICODE)
def test_other_alphabets(saved, encoding):
    text = "Анна: Открой шлюз.\nMara: 水門を開けて。\nOdell: Not yet.\n"
    assert read_text(saved(text.encode(encoding))) == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Анна: Открой шлюз, вода уже поднимается.\nБорис: Ещё рано, подожди немного.\n"),
        ("cp1250", "Łukasz: Dzień dobry, Małgorzato. Gdzie są klucze?\nMałgorzata: Może zostały w łóżku.\n"),
        ("cp1250", "Jiří: Otevři stavidlo, voda už stoupá.\nBožena: Ještě ne, počkej chvíli, než přijde Tomáš.\n"),
        ("cp1253", "Άννα: Άνοιξε την πύλη, το νερό ανεβαίνει.\nΝίκος: Όχι ακόμα, περίμενε λίγο.\n"),
        ("cp1254", "Ayşe: Kapıyı aç, su yükseliyor.\nÇağrı: Henüz değil, biraz daha bekleyeceğiz.\n"),
        ("cp932", "花子: 水門を開けてください。\n太郎: まだ早いです。少し待ちましょう。\n"),
        ("gb18030", "小明: 请把水闸打开，水已经涨起来了。\n小红: 现在还太早，我们再等一会儿。\n"),
        ("cp949", "민수: 수문을 열어 주세요. 물이 차오르고 있어요.\n지영: 아직 일러요. 조금만 기다려요.\n"),
    ],
)
def test_the_windows_code_page_of_each_alphabet(saved, encoding, text):
    with guessed_encodings() as guesses:
        assert read_text(saved(text.encode(encoding))) == text
    assert [text.encode(encoding).decode(guess) for guess in guesses] == [text]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["Mara: Open the gate.\n", "Zoë: Open the gate.\n"])
def test_unicode_is_no_guess(saved, encoding, text):
    with guessed_encodings() as guesses:
        read_text(saved(text.encode(encoding)))
    assert not guesses


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_last(saved, encoding):
    text = "Mara: Open the gate.\n" * 30_000 + "Zoë: No.\n"
    assert read_text(saved(text.encode(encoding))) == text


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r", b"\r\r\n"])
def test_line_ends_keep_line_numbers(saved, end):
    assert read_text(saved(end.join([b"one", b"", b"three", b""]))) == "one\n\nthree\n"


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"", "empty"), (b" \r\n\n", "empty"), (b"\xef\xbb\xbf", "empty"), (bytes(range(256)) * 8, "binary")],
)
def test_what_is_not_text(saved, content, reason):
    with pytest.raises(FileError, match=rf"draft\.txt: .*{reason}"):
        read_text(saved(content))


def test_missing_files_folders_and_huge_files(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for name, reason in [("huge.txt", "limit of 100 MB"), ("gone.txt", "no such file"), (".", "folder")]:
        with pytest.raises(FileError, match=reason):
            read_text(tmp_path / name)
