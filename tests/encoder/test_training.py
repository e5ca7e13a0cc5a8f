import numpy as np
import pytest

from story2vec import CharacterEncoder, Story2VecError, read_script, train_encoder
from story2vec.config.encoder import load_encoder_settings
from story2vec.encoder.examples import versions
from story2vec.encoder.labels import PartLabels
from story2vec.metadata.catalog import Entry
from tests.scripts import DEMO, random_story

pytest.importorskip("torch_geometric")


def closer(script):
    return list(script.speeches())[-1].speaker


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """On parts of our own, which follow from the network: who talks most, and who has the last word."""
    from story2vec.encoder import export, training
    from story2vec.encoder.dataset import read_dataset

    scripts = [random_story(seed, 8) for seed in range(60)]
    rows = [f"{s.id};{next(iter(s.cast())).lower()};Big Talker" for s in scripts]
    rows += [f"{s.id};{closer(s)};closer" for s in scripts]
    (labels := tmp_path_factory.mktemp("labels") / "parts.csv").write_text("\n".join(["Story;Name;Role", *rows]))
    settings = load_encoder_settings(["epochs=25", "width=32", "batch_size=16", "learning_rate=0.02", "reads=network"])
    dataset, networks, to_onnx = read_dataset(scripts, [labels], settings, None), [], export.to_onnx
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(export, "to_onnx", lambda network, graph: networks.append(network) or to_onnx(network, graph))
        return training.fit_encoder(dataset, settings), networks[0], dataset, settings, scripts


def test_it_learns_a_users_own_parts(trained):
    encoder, unseen = trained[0], [random_story(seed, 8) for seed in range(100, 130)]
    assert encoder.parts == ("big-talker", "closer")
    assert encoder.losses["parts"][-1] < 0.7 * encoder.losses["parts"][0]
    assert encoder.calibration(False).sharpness != 1
    assert np.mean([encoder.encode(s).likeliest("big-talker") == next(iter(s.cast())) for s in unseen]) > 0.8


def test_onnx_gives_what_pytorch_gives_and_holds_no_path(trained):
    from story2vec.encoder.fitting import outputs
    from story2vec.encoder.validation import vectors_of

    encoder, network, dataset, settings, scripts = trained
    graphs, calibration = [example.graphs["whole"] for example in dataset.examples], encoder.calibration(False)
    results = outputs(network, graphs, settings), vectors_of(network, graphs, settings, calibration)
    for script, (logits, *_), vectors in zip(scripts, *results, strict=True):
        cast = encoder.encode(script)
        assert cast.probabilities == pytest.approx(calibration.probabilities(logits, staginess=1)[:, :-1], abs=1e-3)
        assert cast.vectors == pytest.approx(vectors, abs=1e-2) and cast.codes.shape[1] == encoder.dimensions
    assert b".py" not in encoder._arrays["network"].tobytes() + CharacterEncoder.shipped()._arrays["network"].tobytes()


def test_without_labels_it_learns_to_recognise_characters_and_shows_its_loss(cli, tmp_path):
    (config := tmp_path / "small.yaml").write_text("epochs: 12\nword_vectors: corpus\nword_dimensions: 8\n")
    run = cli("train-encoder", DEMO / "scripts", "width=16", "--config", config, "--out", tmp_path / "own.npz")
    assert run.code == 0 and "loss: identity" in run.err and "not calibrated" in run.err
    encoder = CharacterEncoder.load(tmp_path / "own.npz")
    assert encoder.parts == () and encoder.losses["identity"][-1] < encoder.losses["identity"][0]
    assert {one.part for one in encoder.encode(read_script(DEMO / "plays" / "the-ferry-bell.txt")).characters} == {None}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("epoch=3", "Did you mean epochs"),
        ("model=flow", "unknown config key 'model'"),
        ("epochs=0", "from 1 to"),
        ("width=wide", "whole number"),
        ("reads=names", "both or words or network"),
        ("device=abacus", "cannot be used"),
    ],
)
def test_a_wrong_setting_is_refused(setting, message):
    with pytest.raises(Story2VecError, match=message):
        train_encoder(DEMO / "scripts", setting)


def test_labels_follow_merged_cues_and_unknown_rows_are_counted(tmp_path, caplog):
    (path := tmp_path / "parts.csv").write_text("id,character,part\na,ANNIE,Love Interest\na,Zed,mentor\nb,bob,none\n")
    casts = [{"ANNIE": "ANN LEE", "ANN LEE": "ANN LEE"}, {"BOB": "BOB"}]
    found = PartLabels([path]).match([Entry("a", "A"), Entry("b", "B")], casts)
    assert {id: own.parts for id, own in found.items()} == {
        "a": {"ANN LEE": {"love-interest"}},
        "b": {"BOB": set()},
    } and "1 of 3 rows" in caplog.text
    with pytest.raises(Story2VecError, match="no row gives a part"):
        PartLabels([path]).match([Entry("c", "C")], casts[:1])


@pytest.mark.parametrize("scenes", [1, 7])
def test_the_halves_share_out_the_speeches(scenes):
    script = random_story(3, scenes)
    _, first, second, staged, _ = (list(version.speeches()) for version in versions(script))
    assert first + second == staged == list(script.speeches()) and 0 <= len(second) - len(first) <= 1
