import json
from importlib.resources import files

import pytest
import safetensors.torch
import torch

from fontforge_ai.characters.code import Coding
from fontforge_ai.errors import InputError
from fontforge_ai.model import file
from fontforge_ai.model.file import load_model, save_model
from fontforge_ai.model.networks import Dimensions, PixelModel, StrokeModel, choose_device
from pipelines.faces import listed_faces
from pipelines.train_model import HELD_OUT
from tests.drawing import TEXT, written


def test_the_shipped_model_is_small_and_kept_whole_families_out(model):
    assert len((files("fontforge_ai") / "data" / "model.safetensors").read_bytes()) <= 16 * 10**6
    held_out = {row["id"] for row in listed_faces() if row["family"] in HELD_OUT}
    assert set(model.provenance["held_out"]) == held_out
    assert set(model.provenance["faces"]) == {row["id"] for row in listed_faces()} - held_out


def test_the_shipped_recogniser_reads(reader):
    assert reader.read(written(TEXT, lean=0.15)) == TEXT


def test_a_model_keeps_its_own_dimensions(tmp_path):
    small = StrokeModel(Dimensions(layout_width=32), Coding())
    save_model(small, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert loaded.dimensions == small.dimensions
    assert torch.allclose(loaded.layout.read_code.weight, small.layout.read_code.weight, atol=1e-3)


def test_a_pixel_model_keeps_its_code_and_its_characters(tmp_path):
    saved = PixelModel(Dimensions(pixel_width=4), Coding("binary", "ab永"))
    saved.characters = "ab永"
    save_model(saved, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert (type(loaded), loaded.coding, loaded.characters) == (PixelModel, saved.coding, "ab永")


def test_a_model_of_format_1_opens_whole(model, tmp_path):
    dimensions = {name: size for name, size in vars(model.dimensions).items() if not name.startswith("pixel")}
    description = {"format": 1, "dimensions": dimensions, "provenance": {"faces": {"Kai Regular": 1400}}}
    safetensors.torch.save_file(model.state_dict(), tmp_path / "old", {"fontforge-ai": json.dumps(description)})
    loaded = load_model(tmp_path / "old")
    assert torch.equal(loaded.layout.read("永").average.points, model.layout.read("永").average.points)
    assert loaded.families == ["Kai Regular"]


def test_a_truncated_model_and_one_with_broken_weights_are_refused(tmp_path):
    broken = PixelModel(Dimensions(pixel_width=4), Coding())
    save_model(broken, tmp_path / "whole")
    (tmp_path / "cut").write_bytes((tmp_path / "whole").read_bytes()[:-100])
    broken.pixel.logits[0].bias.data[0] = torch.nan
    save_model(broken, tmp_path / "nan")
    for name in "cut", "nan":
        with pytest.raises(InputError, match="damaged"):
            load_model(tmp_path / name)


def test_a_newer_format_and_a_pickle_are_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(file, "FORMAT", file.FORMAT + 1)
        save_model(StrokeModel(Dimensions(), Coding()), tmp_path / "newer")
    torch.save({}, tmp_path / "pickle")
    for name, message in ("newer", "Upgrade"), ("pickle", "not a model"):
        with pytest.raises(InputError, match=message):
            load_model(tmp_path / name)


@pytest.mark.parametrize("name", ["cuda:99", "abacus", "meta"])
def test_a_device_that_cannot_compute_is_refused(name):
    with pytest.raises(InputError, match="--device cpu"):
        choose_device(name)
