"""Read a font's glyphs with C, and picture those that look more like another character."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .glyphs.canvas import SIDE, inked, to_canvas
from .glyphs.faces import Rasterizer
from .glyphs.rows import save_rows
from .hand.nib import ruled
from .model.file import load_model
from .model.reader import BATCH, Reader
from .strokes.batch import Strokes

DOUBTFUL = 2.5  # nats by which another character leads
PER_ROW, MOST_SHOWN = 14, 140


@dataclass(frozen=True)
class ReadBack:
    read: int
    doubtful: dict[str, str]  # what each looks like, the worst first
    picture: Path | None


def read_back(font: Path, chars: str, picture: Path) -> ReadBack:
    reader, rasterizer = Reader(load_model()), Rasterizer.of_file(font)
    doubts: dict[str, tuple[float, str]] = {}
    known = [char for char in chars if char in reader.numbers]
    for start in range(0, len(known), BATCH):
        inks = {char: ink for char in known[start : start + BATCH] if (ink := rasterizer.draw(char)).size}
        doubts.update(zip(inks, reader.doubts("".join(inks), list(inks.values())), strict=True))
    worst_first = sorted(doubts, key=doubts.__getitem__, reverse=True)
    doubtful = {char: doubts[char][1] for char in worst_first if doubts[char][0] > DOUBTFUL}
    shown, rows = "".join(doubtful)[:MOST_SHOWN], []
    for row in (shown[start : start + PER_ROW] for start in range(0, len(shown), PER_ROW)):
        drawn = np.stack([to_canvas(ink, 0.8 / max(ink.shape), SIDE) for ink in map(rasterizer.draw, row)])
        rows += [
            ("in the font", drawn),
            ("  should be", _plain(row)),
            ("  read as", _plain("".join(map(doubtful.__getitem__, row)))),
        ]
    if rows:
        save_rows(rows, picture)
    return ReadBack(len(doubts), doubtful, picture if rows else None)


def _plain(chars: str) -> np.ndarray:
    strokes = Strokes.standard(chars)
    return inked(ruled(strokes.points, strokes.owner, strokes.points.new_full((len(chars),), 1.5)).numpy()) // 2
