import json

import pytest
from PIL import Image

import fontforge_ai
from fontforge_ai.font.outline import Outline
from fontforge_ai.model.file import load_model
from fontforge_ai.training import loop
from tests.drawing import TEXT, font_of, outlines_of, save_singles


@pytest.fixture(scope="module")
def fonts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fonts")
    for name, lean in ("Back", -0.15), ("Upright", 0), ("Forward", 0.2):
        (folder / f"{name}.ttf").write_bytes(font_of(outlines_of(TEXT[:16], lean=lean) | {"永": Outline(())}, name))
    (folder / "broken.otf").write_bytes(b"OTTO")
    (folder / "chars.txt").write_text(TEXT[:16] + "永和九", encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def bank(fonts, tmp_path_factory):
    fontforge_ai.rasterize([fonts], folder := tmp_path_factory.mktemp("bank"), charsets=[fonts / "chars.txt"])
    return folder


def test_rasterize_counts_what_it_skips(fonts, tmp_path, run):
    result = run("rasterize", fonts, "-o", tmp_path, "--charset", fonts / "chars.txt")
    assert result.exit_code == 0
    assert "Upright Regular: 16 glyphs; skipped 2 missing and 1 blank" in result.stdout
    assert "broken.otf" in result.stderr


def test_a_model_trained_on_fonts_makes_a_font(fonts, tmp_path, run):
    path, charset = tmp_path / "model.safetensors", fonts / "chars.txt"
    assert run("train", fonts, "-o", path, "--minutes", 0.03, "--charset", charset, "--hold-out", "Back").exit_code == 0
    provenance = load_model(path).provenance
    assert provenance["held_out"] == ["Back Regular"]
    assert set(provenance["faces"]) == {"Upright Regular", "Forward Regular"}
    assert all(stage["steps"] for stage in provenance["stages"].values())
    assert Image.open(tmp_path / "model.sheet.png").getextrema() == (0, 255)
    singles = save_singles(tmp_path / "singles", "永")
    assert not fontforge_ai.make_font([singles], tmp_path / "f.ttf", model=path, charsets=[charset]).missing


def test_a_killed_run_goes_on_from_its_checkpoint(bank, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)

    def kill_during_layout(step, share):
        if "layout" in step:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fontforge_ai.train([bank], tmp_path / "model", minutes=0.03, progress=kill_during_layout)
    steps = set()
    trained = fontforge_ai.train([bank], tmp_path / "model", minutes=0.03, progress=lambda step, _: steps.add(step))
    assert "Training the ink" in steps
    assert "Training the recogniser" not in steps
    assert trained.provenance["stages"]["recogniser"]["steps"]


def test_a_bank_from_a_newer_version_is_refused(tmp_path, run):
    (tmp_path / "bank.json").write_text(json.dumps({"format": 99}))
    result = run("train", tmp_path, "-o", tmp_path / "model")
    assert result.exit_code == 1
    assert "Upgrade" in result.stderr


def test_a_folder_without_fonts(tmp_path, run):
    result = run("train", tmp_path, "-o", tmp_path / "model")
    assert result.exit_code == 1
    assert "No readable font" in result.stderr
