import json

import numpy as np
import pandas as pd
import pytest

from story2vec import StoryIndex
from story2vec.errors import FileError, Story2VecError
from story2vec.index.exports import to_dataframe, to_keyed_vectors, write_vectors
from tests.scripts import DEMO

IDS = ["the lock", "Écluse,-L'", "2012"]
TITLES = ["The\tLock\n", 'L\'"Écluse"', ""]
VECTORS = np.random.default_rng(0).normal(size=(3, 4)).astype(np.float32) * np.float32([1, 1e-9, 1e9, 1])


@pytest.fixture
def written(tmp_path):
    def write(name):
        write_vectors(tmp_path / name, IDS, VECTORS, TITLES)
        return tmp_path / name

    return write


@pytest.fixture
def keyed_vectors():
    return pytest.importorskip("gensim.models").KeyedVectors


def test_pandas_reads_the_csv_as_the_dataframe(written):
    loaded = pd.read_csv(written("films.CSV"), index_col="id").astype(np.float32)
    assert list(loaded.index) == IDS and list(loaded.columns) == ["d0", "d1", "d2", "d3"]
    np.testing.assert_array_equal(loaded, VECTORS)
    pd.testing.assert_frame_equal(loaded, to_dataframe(IDS, VECTORS))


@pytest.mark.parametrize("name", ["films.txt", "films.vec", "films.bin"])
def test_gensim_reads_the_word2vec_formats(written, name, keyed_vectors):
    loaded = keyed_vectors.load_word2vec_format(written(name), binary=name.endswith(".bin"))
    assert loaded.index_to_key == ["the_lock", "Écluse,-L'", "2012"]
    np.testing.assert_array_equal(loaded.vectors, VECTORS)


def test_gensim_loads_keyed_vectors_from_one_file(written, tmp_path, keyed_vectors):
    loaded = keyed_vectors.load(str(written("films.kv")))
    assert loaded.index_to_key == IDS and len(list(tmp_path.iterdir())) == 1
    np.testing.assert_array_equal(loaded.vectors, VECTORS)


def test_keyed_vectors_answer_queries(keyed_vectors):
    keyed = to_keyed_vectors(["a", "b", "c"], np.array([[1.0, 0], [0, 1], [3, 4]]))
    assert keyed.most_similar("a", topn=1) == [("c", pytest.approx(0.6))]


def test_numpy_reads_the_archive_without_pickle(written):
    with np.load(written("films.npz"), allow_pickle=False) as loaded:
        assert (loaded["ids"].tolist(), loaded["titles"].tolist()) == (IDS, TITLES)
        np.testing.assert_array_equal(loaded["vectors"], VECTORS)


def test_a_bare_matrix_has_its_labels_beside_it(written, tmp_path):
    np.testing.assert_array_equal(np.load(written("films.npy")), VECTORS)
    labels = (tmp_path / "films.metadata.tsv").read_text(encoding="utf-8")
    assert labels == "title\tid\nThe Lock\tthe lock\nL'\"Écluse\"\tÉcluse,-L'\n2012\t2012\n"


def test_tensorboard_serves_the_projector_files(written, tmp_path):
    projector = pytest.importorskip("tensorboard.plugins.projector.projector_plugin")
    from tensorboard.plugins.base_plugin import TBContext
    from werkzeug.test import Client

    np.testing.assert_array_equal(np.loadtxt(written("films.tsv"), np.float32, delimiter="\t"), VECTORS)
    config = 'embeddings { tensor_name: "films" tensor_path: "films.tsv" metadata_path: "films.metadata.tsv" }'
    (tmp_path / "projector_config.pbtxt").write_text(config)
    routes = projector.ProjectorPlugin(TBContext(logdir=str(tmp_path))).get_plugin_apps()
    tensor, labels = (Client(routes[route]).get("/?run=.&name=films").data for route in ("/tensor", "/metadata"))
    np.testing.assert_array_equal(np.frombuffer(tensor, np.float32).reshape(3, 4), VECTORS)
    assert labels.decode().splitlines()[:2] == ["title\tid", "The Lock\tthe lock"]


def test_an_unknown_suffix_lists_the_known(written):
    with pytest.raises(FileError, match=r"\.csv, \.txt"):
        written("films.xyz")


def test_ids_that_would_merge_are_refused_and_the_old_file_stays(written):
    path = written("films.txt")
    before = path.read_bytes()
    with pytest.raises(FileError, match="would both be 'a_b'"):
        write_vectors(path, ["a b", "a_b"], VECTORS[:2])
    assert path.read_bytes() == before


def test_lengths_must_agree(tmp_path):
    with pytest.raises(Story2VecError, match="3 vectors for 2 ids"):
        write_vectors(tmp_path / "films.npz", IDS[:2], VECTORS)


def test_a_users_own_file_is_not_replaced_by_the_labels(tmp_path):
    (tmp_path / "films.metadata.tsv").write_text("mine")
    with pytest.raises(FileError, match="left alone"):
        write_vectors(tmp_path / "films.npy", ["a"], np.ones((1, 2)))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("suffix", [".parquet", ".npz", ".csv", ".bin"])
def test_exports_say_which_model_and_space_they_belong_to(demo_model, cli, tmp_path, suffix):
    parquet = pytest.importorskip("pyarrow.parquet")
    index, path = StoryIndex.load(demo_model), tmp_path / f"out{suffix}"

    def stated():
        if suffix == ".parquet":
            return json.loads(parquet.read_schema(path).metadata[b"story2vec"])
        if suffix == ".npz":
            return {name: array.item() for name, array in np.load(path).items() if not array.ndim}
        return json.loads(text.read_text()) if (text := tmp_path / f"out{suffix}.json").exists() else {}

    assert cli("embed", demo_model, DEMO / "drafts", "--by", "content", "--out", path).code == 0
    assert stated() == index.origin("content")._asdict()
    assert cli("export", demo_model, "--out", path).code == 0
    assert stated() == index.origin()._asdict() != index.origin("content")._asdict()
    again = StoryIndex.from_vectors(path)
    assert again.ids == index.ids
    assert np.array_equal(again.vectors(), index.vectors())
    write_vectors(path, ["a"], np.ones((1, 2)))
    assert stated() == {}


def test_parquet_has_the_tables_columns_and_replaces_nobody_elses(tmp_path):
    pytest.importorskip("pyarrow")
    write_vectors(path := tmp_path / "out.parquet", ["007", "=b"], np.eye(2), columns=["x", "y"])
    frame = pd.read_parquet(path)
    assert frame.to_dict("list") == {"id": ["007", "=b"], "x": [1, 0], "y": [0, 1]}
    frame.to_parquet(path)
    with pytest.raises(Story2VecError, match="left alone"):
        write_vectors(path, ["a"], np.ones((1, 2)))


def test_the_labels_beside_a_matrix_hold_no_formula_and_say_when_they_leave_another_behind(tmp_path, caplog):
    write_vectors(tmp_path / "a.npy", IDS, VECTORS)
    write_vectors(tmp_path / "a.tsv", IDS, VECTORS)
    assert "no longer fit" not in caplog.text
    write_vectors(tmp_path / "a.tsv", ["sum"], VECTORS[:1], ["=1+1"])
    assert "a.npy had its ids" in caplog.text
    assert (tmp_path / "a.metadata.tsv").read_text() == "title\tid\n'=1+1\tsum\n"
