"""PP-OCRv6, which finds lines of writing and reads them.

The two networks are run straight from rapidocr's package: we need each character's place and odds, which
its own pipeline does not give, and this way nothing can be downloaded.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from typing import Any

import cv2
import numpy as np
import torch

from ..glyphs.canvas import to_canvas

STRIP_HEIGHT = 48
STRIP_CELLS = 12
FRAME = 8  # pixels of strip for each step of the reader's output


@dataclass(frozen=True)
class Line:
    """A rectangle around a line of writing, in page pixels."""

    centre: np.ndarray
    direction: np.ndarray  # unit vector along the line: rightward, or downward for a column
    length: float
    height: float

    @property
    def vertical(self) -> bool:
        return bool(abs(self.direction[1]) > abs(self.direction[0]))

    @property
    def axes(self) -> np.ndarray:
        """Columns along and across the line."""
        return np.array([self.direction, (-self.direction[1], self.direction[0])]).T

    def at(self, along: float) -> np.ndarray:
        """The place on the page that is this far along from the centre."""
        return self.centre + self.direction * along

    def mapped(self, affine: np.ndarray) -> "Line":
        """The line after a page is turned, scaled and shifted by `affine` (2, 3)."""
        turned = affine[:, :2] @ self.direction
        scale = float(np.hypot(*turned))
        return Line(affine @ (*self.centre, 1), _forward(turned / scale), self.length * scale, self.height * scale)


@dataclass(frozen=True)
class Reading:
    char: str
    confidence: float
    along: float  # page pixels from the line's centre; good to about a quarter of a character


def find_lines(page: np.ndarray, longest_side: int) -> list[Line]:
    """Look for lines with the grey `page` scaled to `longest_side`."""
    scale, border = longest_side / max(page.shape), 32
    small = cv2.resize(page, [max(1, round(n * scale)) for n in page.shape[::-1]], interpolation=cv2.INTER_AREA)
    padded = np.pad(small, [(border, border + -n % 32) for n in small.shape], constant_values=255)
    odds = _run("det", padded)[0]
    lines = []
    for contour in cv2.findContours((odds > 0.3).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        centre, (length, height), degrees = cv2.minAreaRect(contour)
        if min(length, height) < 3:
            continue
        if length < height:
            length, height, degrees = height, length, degrees + 90
        grow = 1.6 * length * height / (length + height)  # the network marks each line shrunk by about this much
        length, height = length + grow, height + grow
        if length < 1.5 * height:  # one character has no direction
            length, height, degrees = length, length, 0
        direction = _forward(np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]))
        lines.append(Line((np.array(centre) + 0.5 - border) / scale, direction, length / scale, height / scale))
    return lines


def strip_of(page: np.ndarray, line: Line, height: int = STRIP_HEIGHT) -> np.ndarray:
    """The line laid flat and `height` high, from a grey page; a column's characters lie on their left sides."""
    size = np.array([line.length + line.height / 2, line.height]).round().astype(int)
    source = np.column_stack([line.axes, line.centre - line.axes @ (size / 2)])
    strip = cv2.warpAffine(page, source, size.tolist(), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, borderValue=255)
    return cv2.resize(strip, (round(height * size[0] / size[1]), height), interpolation=cv2.INTER_AREA)


def read_line(page: np.ndarray, line: Line) -> list[Reading]:
    strip = strip_of(page, line)
    odds = _run("rec", strip)
    best, symbols = odds.argmax(1), _symbols()
    readings = []
    for run in np.split(np.arange(len(best)), np.flatnonzero(np.diff(best)) + 1):
        if char := symbols[best[run[0]]].strip():
            along = ((run.mean() + 0.5) * FRAME - strip.shape[1] / 2) * line.height / STRIP_HEIGHT
            readings.append(Reading(char, float(odds[run].max()), float(along)))
    return readings


def confidences(chars: str, inks: Sequence[np.ndarray]) -> list[float]:
    """How surely each cropped ink is read as its character, once it is upright and clear of the page around it."""
    columns, found = {symbol: column for column, symbol in enumerate(_symbols())}, []
    for start in range(0, len(chars), STRIP_CELLS):
        cells = [to_canvas(ink, 0.78 / max(ink.shape), STRIP_HEIGHT) for ink in inks[start : start + STRIP_CELLS]]
        odds = _run("rec", 255 - np.hstack(cells)).reshape(len(cells), STRIP_HEIGHT // FRAME, -1).max(1)
        found += [float(row[columns[c]]) if c in columns else 0 for c, row in zip(chars[start:], odds, strict=False)]
    return found


def _forward(direction: np.ndarray) -> np.ndarray:
    return direction * np.sign(direction[np.abs(direction).argmax()])


def _run(network: str, grey: np.ndarray) -> np.ndarray:
    picture = np.repeat((grey.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
    return _session(network).run(None, {"x": picture})[0][0]


@cache
def _symbols() -> list[str]:
    return ["", *_session("rec").get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


@cache
def _session(network: str) -> Any:
    # Its makers' builds report usage over the network unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # an arena would keep a page's peak for the rest of the run
    options.intra_op_num_threads = torch.get_num_threads()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    path = distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{network}_small.onnx")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
