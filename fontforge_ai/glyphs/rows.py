"""Rows of glyphs as one picture, to compare by eye."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..files import replacing

LABEL_WIDTH = 230


def save_rows(rows: Sequence[tuple[str, np.ndarray]], path: Path, side: int = 96) -> None:
    """Each row is a label and uint8 canvases, which are shown at `side` pixels."""
    sheet = Image.new("L", (LABEL_WIDTH + side * max(len(row) for _, row in rows), side * len(rows)), 255)
    for number, (label, canvases) in enumerate(rows):
        middle = 8, side * (number + 0.5)
        ImageDraw.Draw(sheet).text(middle, label[:28], 70, ImageFont.load_default(16), anchor="lm")
        for column, canvas in enumerate(canvases):
            tile = Image.fromarray(255 - canvas).resize((side, side), Image.Resampling.LANCZOS)
            sheet.paste(tile, (LABEL_WIDTH + side * column, side * number))
    with replacing(path) as file:
        sheet.save(file, "PNG")
