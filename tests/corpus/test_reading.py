import shutil

import numpy as np
import pytest

from story2vec.corpus import cache, jobs
from story2vec.corpus.reading import as_stories, read_corpus
from story2vec.errors import FileError, Story2VecError
from story2vec.index.layout import network_features
from story2vec.models.story import Stage

ADJACENT, SCENE = (Stage.on_network(network_features, {"method": method}) for method in ("adjacent", "scene"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (scripts := tmp_path / "scripts").mkdir()
    (scripts / "b.csv").write_text("scene,speaker,text\n1,Ann,Hi\n1,Bob,Ho\n1,Cy,Hum\n")
    (scripts / "a.csv").write_text("scene,speaker,text\n1,Ann,Hi\n1,Bob,Ho\n")
    return scripts


@pytest.fixture
def jobs_run(monkeypatch):
    run, seen = jobs.run_job, []
    monkeypatch.setattr(jobs, "run_job", lambda job: seen.append((job.path.name, job.stages)) or run(job))
    return seen


def edges(folder, stage=ADJACENT, **reading):
    return [len(story.features[stage]["weight"]) for story in read_corpus(folder, [stage], **reading).stories]


def test_unusable_files_are_skipped_with_their_reasons(folder, caplog):
    (folder / "empty.txt").touch()
    (folder / "alone.csv").write_text("scene,speaker,text\n1,Ann,Hi\n1,Ann,Hi\n")
    corpus = read_corpus([folder, folder / "a.csv"], [ADJACENT])
    assert [story.id for story in corpus.stories] == ["a", "b"]
    assert [reason[:11] for _, reason in corpus.skipped] == ["no two char", "it is empty"]
    assert "empty.txt: it is empty" in caplog.text
    with pytest.raises(FileError, match=r"alone\.csv"):
        as_stories([folder], [ADJACENT])


def test_two_files_with_one_id_in_one_folder_are_an_error(folder):
    shutil.copy(folder / "a.csv", folder / "a.tsv")
    with pytest.raises(Story2VecError, match="both have the id 'a'"):
        read_corpus(folder, [ADJACENT])


def test_linked_folders_are_read_once(folder, tmp_path, monkeypatch):
    (top := tmp_path / "top").mkdir()
    (top / "linked").symlink_to(folder)
    (folder / "circle").symlink_to(top)
    monkeypatch.chdir(tmp_path)
    assert edges([top, "scripts/a.csv"]) == [2, 4]


def test_an_empty_corpus_is_an_error(tmp_path):
    with pytest.raises(Story2VecError, match="empty"):
        read_corpus(tmp_path, [ADJACENT])


def test_a_repeated_run_does_only_what_is_new(folder, jobs_run):
    assert edges(folder) == edges(folder) == [2, 4]
    assert len(jobs_run) == 2
    (folder / "a.csv").write_text("scene,speaker,text\n1,Ann,Hi\n1,Bob,Ho\n2,Cy,Hm\n2,Di,Ha\n")
    stories = read_corpus(folder, [ADJACENT, SCENE]).stories
    assert jobs_run[2:] == [("a.csv", (ADJACENT, SCENE)), ("b.csv", (SCENE,))]
    assert [[len(s.features[stage]["weight"]) for stage in (ADJACENT, SCENE)] for s in stories] == [[4, 4], [4, 6]]


def test_other_aliases_or_other_code_miss_the_cache(folder, jobs_run, monkeypatch):
    edges(folder)
    assert edges(folder, aliases={"Cy": "Ann"}) == [2, 2]
    monkeypatch.setattr(cache, "code_version", lambda: "next")
    edges(folder)
    assert len(jobs_run) == 6


def test_no_damage_to_an_entry_changes_the_result(folder, tmp_path):
    def features():
        return [story.features[ADJACENT] for story in read_corpus(folder, [ADJACENT]).stories]

    expected = features()
    entry, other = (tmp_path / "cache").rglob("*.stage")
    whole = entry.read_bytes()
    flipped = [whole[:n] + bytes([whole[n] ^ 0x11]) + whole[n + 1 :] for n in range(0, len(whole), 13)]
    for damaged in [b"", whole[: len(whole) // 2], other.read_bytes(), *flipped]:
        entry.write_bytes(damaged)
        np.testing.assert_equal(features(), expected)


def test_a_cache_that_cannot_be_written_is_no_obstacle(folder, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "a.csv"))
    assert edges(folder) == [2, 4]


def test_the_cache_can_be_turned_off(folder, tmp_path):
    assert edges(folder, cache=False) == [2, 4]
    assert not (tmp_path / "cache").exists()


def test_guessed_encodings_and_lost_lines_are_told_once_a_corpus_and_from_the_cache_too(folder, caplog, jobs_run):
    for name in "cd":
        (folder / f"{name}.txt").write_text("Zoë: Open the gate.\nNuñez: Not yet.\n" * 3, "cp1252")
    lines = ["ANN: Open it.", "BOB: No.", "- Why not?", "ANN: Please.", "BOB: Later."]
    (folder / "e.srt").write_text("".join(f"00:00:0{n},000 --> 00:00:0{n},900\n{t}\n\n" for n, t in enumerate(lines)))
    for _ in range(2):
        caplog.clear()
        edges(folder)
        encodings, subtitles = caplog.messages
        assert "c.txt" in encodings and "d.txt: the encoding was guessed" in encodings
        assert "e.srt: Lines that name no speaker were left out: 1 of its 5" in subtitles
    assert len(jobs_run) == 5


def test_a_file_that_changes_while_it_is_read_is_not_cached(folder, monkeypatch):
    file, read = folder / "a.csv", jobs.read_scripts
    first = file.read_text()

    def edit_and_read(path, aliases):
        path.write_text(first + "1,Cy,Hum\n")
        return read(path, aliases=aliases)

    with monkeypatch.context() as patched:
        patched.setattr(jobs, "read_scripts", edit_and_read)
        assert edges(file) == [4]
    file.write_text(first)
    assert edges(file) == [2]
