"""Families kept out of training, and how well the model does on them."""

import random
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from ..errors import InputError
from ..files import replacing
from ..hand.hand import learn_hand
from ..hand.options import Options
from ..hand.specimens import Specimens
from ..model.file import Model
from ..model.reader import Reader
from ..strokes.batch import Strokes
from .bank import BankFace

SAMPLES, SHOWN, READ = 30, 14, 200
MOST_SHOWN_FACES = 6


def split_faces(faces: Sequence[BankFace], families: Collection[str]) -> tuple[list[BankFace], list[BankFace]]:
    """Training and held-out faces. With no `families` named, a tenth are held out, if there are at least three."""
    known = sorted({face.entry.family for face in faces})
    if unknown := sorted(set(families) - set(known)):
        raise InputError(f"No family is called {', '.join(unknown)}. The families are {', '.join(known)}.")
    if set(families) == set(known):
        raise InputError("Every family is held out, which leaves nothing to train on.")
    if not families and len(known) >= 3:
        families = random.Random(0).sample(known, max(1, len(known) // 10))
    return [f for f in faces if f.entry.family not in families], [f for f in faces if f.entry.family in families]


def examine(model: Model, faces: Sequence[BankFace], sheet: Path) -> dict[str, dict[str, float]]:
    """Write a sheet, with each face's real row above its generated row, and give each face's figures."""
    reader, rows, figures = Reader(model), [], {}
    for face in faces[:MOST_SHOWN_FACES]:
        glyphs = torch.arange(len(face.chars))
        samples = min(SAMPLES, len(glyphs) // 2)
        hand = learn_hand(reader, _specimens(face, glyphs[:samples]), Options(neatness=1))
        real = _specimens(face, glyphs[samples : samples + READ])
        writing = hand.write(real.chars)
        made = (writing.fields[:SHOWN] + 0.5).clip(0, 1) * 255
        rows += [_strip(real.canvases[:SHOWN]), _strip(made.astype(np.uint8))]
        figures[face.entry.name] = {
            "read_rightly": round(float(np.mean([*map(str.__eq__, reader.read(real.canvases), real.chars)])), 3),
            "skeleton_error": _mean_distance(Strokes.standard(real.chars), real.fit.strokes),
            "layout_error": _mean_distance(writing.strokes, real.fit.strokes),
        }
    with replacing(sheet) as file:
        Image.fromarray(255 - np.vstack(rows)).save(file, "PNG")
    return figures


def _specimens(face: BankFace, glyphs: torch.Tensor) -> Specimens:
    return Specimens(
        face.chars_at(glyphs), (255 * face.canvases(glyphs)).round().byte().numpy(), face.fit.select(glyphs)
    )


def _strip(canvases: np.ndarray) -> np.ndarray:
    return np.hstack(list(np.pad(canvases, ((0, SHOWN - len(canvases)), (0, 0), (0, 0)))))


def _mean_distance(first: Strokes, second: Strokes) -> float:
    return round(float((first.points.cpu() - second.points).norm(dim=2).mean()), 4)
