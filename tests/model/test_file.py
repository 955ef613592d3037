from importlib.resources import files

import pytest
import torch

from fontforge_ai.errors import InputError
from fontforge_ai.model import file
from fontforge_ai.model.file import Dimensions, Model, choose_device, load_model, save_model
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
    small = Model(Dimensions(layout_width=32))
    save_model(small, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert loaded.dimensions == small.dimensions
    assert torch.allclose(loaded.layout.read_code.weight, small.layout.read_code.weight, atol=1e-3)


def test_a_newer_format_and_a_pickle_are_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(file, "FORMAT", file.FORMAT + 1)
        save_model(Model(Dimensions()), tmp_path / "newer")
    torch.save({}, tmp_path / "pickle")
    for name, message in ("newer", "Upgrade"), ("pickle", "not a model"):
        with pytest.raises(InputError, match=message):
            load_model(tmp_path / name)


@pytest.mark.parametrize("name", ["cuda:99", "abacus", "meta"])
def test_a_device_that_cannot_compute_is_refused(name):
    with pytest.raises(InputError, match="--device cpu"):
        choose_device(name)
