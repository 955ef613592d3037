import json
import os
import shutil

import numpy as np
import pytest
import torch

import fontforge_ai
from fontforge_ai.training import bank as banks
from fontforge_ai.training import banking
from fontforge_ai.training.bank import open_bank
from tests.drawing import TEXT, digits, font_of, leaning


@pytest.fixture
def fitted(monkeypatch):
    """The characters that have been fitted."""
    chars, fit = [], banking._fit_chunk
    monkeypatch.setattr(banking, "_fit_chunk", lambda inks: chars.extend(inks) or fit(inks))
    return chars


def test_rasterize_counts_what_it_skips(fonts, tmp_path, run):
    result = run("rasterize", fonts, "-o", tmp_path, "--charset", fonts / "chars.txt")
    assert result.exit_code == 0
    assert "Upright Regular: 24 glyphs; skipped 2 missing and 1 blank" in result.stdout
    assert "broken.otf" in result.stderr


def test_a_bank_gains_faces_and_characters_and_fits_nothing_twice(fonts, tmp_path, fitted):
    (few := tmp_path / "few.txt").write_text(TEXT[:10], encoding="utf-8")
    fontforge_ai.rasterize([fonts / "Forward.ttf"], tmp_path / "bank", charsets=[few])
    fontforge_ai.rasterize([fonts / "Back.ttf"], tmp_path / "bank", charsets=[few])
    more = [fonts / "chars.txt", fonts / "digits.txt"]
    for _ in range(2):
        fontforge_ai.rasterize([fonts / "Forward.ttf"], tmp_path / "bank", charsets=more)
    forward, back = open_bank(tmp_path / "bank")
    assert (len(forward.chars), len(back.chars), len(fitted)) == (34, 10, 44)
    chars = TEXT[0] + "7" + TEXT[20]
    strokes = forward.fit(forward.find(chars)).strokes
    assert strokes.counts[1] == 0
    assert (strokes.points - leaning(chars[::2], 0.2).centred().points).norm(dim=2).mean() < 0.04


def test_a_changed_font_replaces_its_face(fonts, tmp_path):
    font = shutil.copy(fonts / "Back.ttf", tmp_path)
    for stamp in 1, 2:
        os.utime(font, (stamp, stamp))
        fontforge_ai.rasterize([font], tmp_path / "bank", charsets=[fonts / "digits.txt"])
    assert len(open_bank(tmp_path / "bank")) == len(list((tmp_path / "bank").glob("*.npy"))) == 1


def test_only_a_few_faces_are_held_in_memory(bank, tmp_path):
    face = open_bank(bank)[0]
    entries = [banks.Entry(**vars(face.entry) | {"stem": f"copy{n}"}) for n in range(2 * banks.FACES_HELD)]
    for entry in entries:
        shutil.copy(bank / f"{face.entry.stem}.npz", tmp_path / f"{entry.stem}.npz")
    faces = [banks.BankFace(tmp_path, entry) for entry in entries]
    assert all(len(copy.fit(torch.arange(3)).strokes) == 3 for copy in faces)
    assert banks._arrays.cache_info().currsize == banks.FACES_HELD
    assert not any(isinstance(value, np.ndarray | dict | torch.Tensor) for value in vars(faces[0]).values())


def test_a_bank_of_format_1_opens_whole(bank, tmp_path):
    shutil.copytree(bank, old := tmp_path / "old")
    entries = json.loads((old / "bank.json").read_bytes())["faces"]
    for entry in entries:
        del entry["aliases"]
        arrays = dict(np.load(old / f"{entry['stem']}.npz"))
        np.savez(old / f"{entry['stem']}.npz", **{name: array for name, array in arrays.items() if name != "counts"})
    (old / "bank.json").write_text(json.dumps({"format": 1, "faces": entries}))
    first, second = (open_bank(folder)[1].fit(torch.tensor([5, 2])).strokes.points for folder in (bank, old))
    assert torch.equal(first, second)


@pytest.mark.parametrize(
    ("pattern", "content", "message"),
    [
        ("bank.json", '{"format": 99}', "Upgrade"),
        ("bank.json", "[]", "not the index"),
        ("*.npz", "PK", "damaged"),
        ("*.npy", "", "damaged"),
    ],
)
def test_a_newer_or_damaged_bank_is_refused(bank, tmp_path, run, pattern, content, message):
    for path in shutil.copytree(bank, tmp_path / "bank").glob(pattern):
        path.write_text(content)
    result = run("train", tmp_path / "bank", "-o", tmp_path / "model", "--steps", 1)
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_folder_without_fonts(tmp_path, run):
    result = run("train", tmp_path, "-o", tmp_path / "model")
    assert result.exit_code == 1
    assert "No readable font" in result.stderr


def test_latin_fonts_for_a_chinese_charset(tmp_path, run):
    (tmp_path / "Latin.ttf").write_bytes(font_of(digits(0, 3.0)))
    result = run("train", tmp_path, "-o", tmp_path / "model")
    assert result.exit_code == 1
    assert "No font here has 8 or more of the charset's characters" in result.stderr
