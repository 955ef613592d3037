import os
import random
import socket
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
import torch
from PIL import Image

import fontforge_ai
from fontforge_ai.evaluation.probes import probe
from fontforge_ai.model.file import load_model
from fontforge_ai.model.networks import Dimensions
from fontforge_ai.model.reader import view_of
from fontforge_ai.training import loop, start
from fontforge_ai.training.bank import open_bank
from fontforge_ai.training.lessons import InkLesson, LayoutLesson, PixelLesson
from fontforge_ai.training.supply import Supply
from tests.drawing import TEXT, rendered, save_singles


@pytest.fixture(scope="module")
def pixel_models(bank, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pixel")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(start, "Dimensions", partial(Dimensions, pixel_width=4))
        for objective in "intercross", "plain":
            options = {"generator": "pixel", "objective": objective, "steps": 150, "hold_out": ["Back"]}
            fontforge_ai.train([bank], folder / objective, **options)
    return folder


def fall(trained, bank, lesson):
    """The trained model's loss over an untrained one's, on the same batches."""

    def loss(model):
        random.seed(1)
        torch.manual_seed(1)
        teach = lesson(model, Supply(open_bank(bank), model.device), intercross=True)
        return sum(teach().item() for _ in range(6))

    return loss(trained) / loss(type(trained)(trained.dimensions, trained.coding))


def test_the_stroke_generator_learns_from_fonts_and_makes_a_font(fonts, bank, tmp_path, run, model):
    path, charset = tmp_path / "model.safetensors", fonts / "chars.txt"
    assert run("train", fonts, "-o", path, "--steps", 60, "--charset", charset, "--hold-out", "Back").exit_code == 0
    trained = load_model(path)
    assert trained.provenance["held_out"] == ["Back Regular"]
    assert set(trained.provenance["faces"]) == {"Upright Regular", "Forward Regular", "Heavy Regular"}
    assert set(trained.characters) == set(TEXT[:24])
    assert fall(trained, bank, LayoutLesson) < 0.95
    assert fall(trained, bank, InkLesson) < 0.9
    assert torch.equal(trained.recogniser.skeleton[0].weight, model.recogniser.skeleton[0].weight)
    for picture in "sheet", "curves":
        assert Image.open(tmp_path / f"model.{picture}.png").convert("L").getextrema() == (0, 255)
    assert open_bank(tmp_path / "model.safetensors.training" / "bank")
    singles = save_singles(tmp_path / "singles", "永")
    assert not fontforge_ai.make_font([singles], tmp_path / "f.ttf", model=path, charsets=[charset]).missing


def test_the_pixel_generator_learns(pixel_models, bank):
    assert fall(load_model(pixel_models / "intercross"), bank, PixelLesson) < 0.5


def test_intercross_carries_less_content_than_plain_training(pixel_models, bank):
    crossed, plain = (probe(load_model(pixel_models / name), open_bank(bank), 0) for name in ("intercross", "plain"))
    assert crossed["content"].accuracy < plain["content"].accuracy / 2
    assert crossed["style"].accuracy > 2 * crossed["style"].chance


def test_a_pixel_model_writes_only_what_it_knows_and_nothing_wrong(pixel_models, tmp_path, reader):
    (charset := tmp_path / "wanted.txt").write_text(TEXT[2:24] + "龙", encoding="utf-8")
    singles = save_singles(tmp_path / "singles", TEXT[:2] + "永")
    made = fontforge_ai.make_font([singles], tmp_path / "f.ttf", model=pixel_models / "intercross", charsets=[charset])
    assert made.missing == "龙"
    assert reader.read(np.stack([view_of(rendered(made.path, char)) for char in made.generated])) == TEXT[2:24]


def test_digits_train_with_one_hot_content_but_make_no_chinese_font(fonts, tmp_path, run):
    path, charset = tmp_path / "digits", fonts / "digits.txt"
    assert run("train", fonts, "-o", path, "--generator", "pixel", "--charset", charset, "--steps", 2).exit_code == 0
    assert np.array_equal(load_model(path).coding.of("0123456789")[:, -10:], np.eye(10))
    result = run("make-font", save_singles(tmp_path / "singles", "永"), "-o", tmp_path / "f.ttf", "--model", path)
    assert "knows no Chinese characters" in result.stderr


def test_training_goes_on_from_the_shipped_model(bank, tmp_path, run, model):
    assert run("train", bank, "-o", tmp_path / "model", "--from", "shipped", "--steps", 2).exit_code == 0
    trained = load_model(tmp_path / "model")
    assert 0 < (trained.layout.average.weight - model.layout.average.weight).abs().max() < 0.002
    assert set(trained.families) > set(model.families)
    assert trained.provenance["continued"] == model.provenance


def test_a_killed_run_goes_on_from_its_checkpoint(bank, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    train = partial(fontforge_ai.train, [bank], tmp_path / "model", minutes=0.03, new_recogniser=True)

    def kill_during_layout(step, share):
        if "layout" in step:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(progress=kill_during_layout)
    assert (tmp_path / "model.curves.png").exists()
    assert (tmp_path / "model.sheet.png").exists()
    steps = set()
    trained = train(progress=lambda step, _: steps.add(step))
    assert "Training the ink" in steps
    assert "Training the recogniser" not in steps
    assert trained.provenance["stages"]["recogniser"]["steps"]


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")
def test_two_processes_train_one_model(fonts, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (script := tmp_path / "job.py").write_text(
        "import os, sys, torch, fontforge_ai\n"
        "from fontforge_ai.training import loop\n"
        "train = loop.Run.train\n"
        "def train_and_keep(run, *arguments):\n"
        "    train(run, *arguments)\n"
        "    torch.save([*run.model.parameters()], f'rank{run.team.rank}.pt')\n"
        "loop.Run.train = train_and_keep\n"
        "fontforge_ai.train(sys.argv[1:2], 'model', minutes=0.1, charsets=sys.argv[2:], device='cpu')\n"
    )
    launch = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}"]
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, *launch, script, fonts, fonts / "chars.txt"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=300)
    trained = load_model(tmp_path / "model")
    assert trained.provenance["processes"] == 2
    assert trained.layout.average.weight.any()
    assert all(map(torch.equal, *(torch.load(tmp_path / f"rank{rank}.pt") for rank in (0, 1))))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--from", "shipped", "--generator", "pixel"], "has the stroke generator"),
        (["--from", "chars.txt"], "not a model"),
        (["--generator", "pixel", "--code", "none"], "cannot do without"),
        (["--charset", "digits.txt"], "use --generator pixel"),
        (["--hold-out", "Nobody"], "No family is called"),
    ],
)
def test_what_cannot_be_trained_is_refused(bank, fonts, tmp_path, run, monkeypatch, options, message):
    monkeypatch.chdir(fonts)
    result = run("train", bank, "-o", tmp_path / "model", *options)
    assert result.exit_code == 1
    assert message in result.stderr
