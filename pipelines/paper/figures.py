"""The paper's pictures, from our models."""

from pathlib import Path

import numpy as np
import torch

from fontforge_ai.evaluation.baseline import borrowed, by_nearness
from fontforge_ai.glyphs.canvas import inked
from fontforge_ai.glyphs.rows import save_rows
from fontforge_ai.hand.learning import by_inference, style_vectors
from fontforge_ai.hand.pixel_hand import pixel_fields
from fontforge_ai.model.networks import Model, PixelModel
from fontforge_ai.training.bank import BankFace

SAMPLES = "的是不在有和人中大上要以出生地子"
SHOWN = "我国年家心月山水前所都新"
SIDE = 56


def few_shot(models: dict[str, Model], faces: list[BankFace], path: Path) -> None:
    rows = []
    for face in faces:
        rows.append((face.entry.name, face.canvases(face.find(SHOWN))))
        for name, count in ("plain", 1), ("intercross", 1), ("intercross", 8), ("stroke", 8):
            rows.append((f"  {name}, {count}-shot", _generated(models[name], face, SAMPLES[:count], SHOWN)))
    save_rows(rows, path, SIDE)


def interpolation(model: PixelModel, first: BankFace, second: BankFace, path: Path) -> None:
    start, end = (style_vectors(model, face.specimens(face.find(SAMPLES))).mean(0) for face in (first, second))
    between = [
        (f"  {share:.2f}", inked(pixel_fields(model.pixel, start.lerp(end, share).to(model.device), SHOWN)))
        for share in torch.linspace(0, 1, 5).tolist()
    ]
    top, bottom = ((face.entry.name, face.canvases(face.find(SHOWN))) for face in (first, second))
    save_rows([top, *between, bottom], path, SIDE)


def neighbours(model: Model, faces: list[BankFace], trained: list[BankFace], path: Path) -> None:
    """A one-shot result, above the two training faces that are nearest to it."""
    rows, complete = [], [face for face in trained if len(face.find(SHOWN)) == len(SHOWN)]
    for face in faces:
        made = _generated(model, face, SAMPLES[0], SHOWN)
        rows += [(face.entry.name, face.canvases(face.find(SHOWN))), ("  one-shot", made)]
        rows += [(f"  {near.entry.name}", borrowed(SHOWN, [near])) for near in by_nearness(SHOWN, made, complete)[:2]]
    save_rows(rows, path, SIDE)


def scripts(models: dict[str, Model], faces: list[BankFace], path: Path) -> None:
    """Each script from one sample, which is the first glyph of the real row."""
    rows = []
    for model in models.values():
        chars = model.characters[:: max(1, len(model.characters) // len(SHOWN))][: len(SHOWN)]
        for face in [face for face in faces if len(face.find(chars)) == len(chars)][:3]:
            made = _generated(model, face, chars[0], chars)
            rows += [(face.entry.name, face.canvases(face.find(chars))), ("  one-shot", made)]
    save_rows(rows, path, SIDE)


def _generated(model: Model, face: BankFace, samples: str, chars: str) -> np.ndarray:
    return inked(by_inference(model, face.specimens(face.find(samples)))(chars))
