import json

import numpy as np
import pytest
from PIL import Image

import fontforge_ai
from fontforge_ai.evaluation.classifier import Classifier
from fontforge_ai.model.file import load_model, save_model
from tests.drawing import TEXT


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds the shipped weights, described as having seen Upright and 20 of the bank's 24 characters."""
    folder, model = tmp_path_factory.mktemp("evaluation"), load_model()
    model.families, model.characters = ["upright"], TEXT[:20]
    save_model(model, folder / "model")
    return folder


def test_every_method_is_measured_on_unseen_families(folder, bank, run):
    result = run("evaluate", bank, "--model", folder / "model", "-o", folder, "--shots", 4, "--pairs", "--json")
    report = json.loads(result.stdout)
    assert report == json.loads((folder / "report.json").read_bytes())
    assert report["trained"] == ["Upright Regular"]
    assert report["tested"] == ["Back Regular", "Forward Regular", "Heavy Regular"]
    scores = {(row["characters"], row["method"]): row["scores"] for row in report["rows"]}
    for characters in "seen", "unseen":
        assert scores[characters, "real"] | {"style": 1} == {"ssim": 1, "l1": 0, "iou": 1, "content": 1, "style": 1}
        for method in "inferred", "adapted":
            assert scores[characters, method]["iou"] > scores[characters, "nearest font"]["iou"]
            assert scores[characters, method]["style"] > 0.8 > scores[characters, "nearest font"]["style"]
    assert report["probes"]["style"]["chance"] == 1 / 4
    assert report["probes"]["content"]["chance"] == 1 / 20
    real, made = ({path.name for path in (folder / "pairs" / name).iterdir()} for name in ("real", "adapted-4"))
    assert real == made
    assert len(real) == sum(row["glyphs"] for row in report["rows"] if row["method"] == "real")
    assert Image.open(folder / "sheets" / "1-Back-Regular.png").getextrema() == (0, 255)


def test_splits_come_from_files_and_fonts_need_no_bank(folder, fonts, tmp_path):
    splits = {"fonts": "forward\r\n\r\n", "characters": TEXT[18:22], "samples": TEXT[:2]}
    for name, text in splits.items():
        (tmp_path / name).write_text(text, encoding="utf-8-sig")
    files = {name: tmp_path / name for name in splits}
    evaluation = fontforge_ai.evaluate([fonts], tmp_path, model=folder / "model", shots=[1, 8], **files)
    assert evaluation.tested == ["Forward Regular"]
    assert {(row.samples, row.glyphs) for row in evaluation.rows} == {(0, 2), (1, 2)}
    assert "| unseen     | 1       | inferred" in evaluation.as_text()


@pytest.mark.parametrize(
    ("splits", "message"),
    [
        ({"fonts": "Upright"}, "was trained on the family"),
        ({"fonts": "Nobody"}, "No usable face or family"),
        ({"fonts": "\n"}, "names no fonts"),
        ({"characters": "春眠", "samples": "春"}, "cannot be both"),
        ({"characters": "龙"}, "No face has both"),
    ],
)
def test_a_split_that_would_mislead_is_refused(folder, bank, tmp_path, run, splits, message):
    for name, text in splits.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    options = [f"--{name}={tmp_path / name}" for name in splits]
    result = run("evaluate", bank, "--model", folder / "model", "-o", tmp_path, *options)
    assert result.exit_code == 1
    assert message in result.stderr


def test_the_classifier_finds_a_faint_signal_and_none_in_noise():
    rng, labels = np.random.default_rng(0), np.arange(2000) % 4
    noise = rng.normal(size=(2000, 8)) * [1, 1, 1, 1, 1, 1, 1, 0.1]
    for features, accuracy in (noise, 0.25), (noise + labels[:, None] * np.eye(8)[-1], 1):
        classify = Classifier.fitted(features[:1000], labels[:1000])
        assert np.mean(classify(features[1000:]) == labels[1000:]) == pytest.approx(accuracy, abs=0.05)
