"""Where everything is on a sheet, in millimetres from the top left of its frame, which fits both A4 and Letter.

Printed sheets outlive releases: whoever changes a figure here must raise FORMAT and go on reading the old one.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

FORMAT = 1
COLUMNS, ROWS = 12, 11
CELLS = COLUMNS * ROWS
CELL_WIDTH, CELL_HEIGHT, PROMPT_HEIGHT = 15.5, 14.0, 4.6
GRID_TOP = 41.0
WIDTH, HEIGHT = COLUMNS * CELL_WIDTH, 257.0
BASELINE = 0.72  # of a cell's height, for Latin letters
PROMPT_SIZE = 3.3
TICK = 1.0  # marks the baseline at both sides of a cell

MARKER_SIDE = 10.0
# ArUco numbers in DICT_5X5_1000, far from the low ones that other tools use, and each one's top left corner.
MARKERS = {
    731: (0.0, 0.0),
    732: (WIDTH - MARKER_SIDE, 0.0),
    733: (WIDTH - MARKER_SIDE, HEIGHT - MARKER_SIDE),
    734: (0.0, HEIGHT - MARKER_SIDE),
}
CODE_CORNER, CODE_SIDE = (WIDTH - MARKER_SIDE - 43, 0.0), 38.0
_MAGIC = b"FFAI"


@dataclass(frozen=True)
class PageCode:
    """What a page's QR code says. It holds the characters themselves, so each page can be read alone."""

    chars: str
    format: int = FORMAT

    def encoded(self) -> bytes:
        return _MAGIC + bytes([self.format]) + self.chars.encode("gb18030")  # two bytes to a hanzi

    @classmethod
    def decoded(cls, content: bytes) -> Self | None:
        if not content.startswith(_MAGIC) or len(content) <= len(_MAGIC):
            return None
        return cls(content[len(_MAGIC) + 1 :].decode("gb18030", "replace")[:CELLS], content[len(_MAGIC)])


def cell_corner(number: int) -> np.ndarray:
    """The top left of the box to write in; its prompt is just above."""
    row, column = divmod(number, COLUMNS)
    return np.array([column * CELL_WIDTH, GRID_TOP + row * (PROMPT_HEIGHT + CELL_HEIGHT) + PROMPT_HEIGHT])


def prompt_centre(number: int) -> np.ndarray:
    return cell_corner(number) + np.array([1 + PROMPT_SIZE / 2, -PROMPT_HEIGHT / 2])
