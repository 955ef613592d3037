"""Outlines as the bytes of TrueType and CFF glyphs, packed from arrays: pens take ten times as long."""

import re
import struct

import numpy as np

from .cubics import cubic_contours
from .outline import Outline

ON_CURVE, X_SHORT, REPEAT, X_SAME_OR_POSITIVE = 1, 2, 8, 16  # y's flags are one bit higher
RMOVETO, RRCURVETO, ENDCHAR, SHORT_INTEGER = 21, 8, 14, 28
MOST_OPERANDS = 48
_RUN = re.compile(rb"(.)\1{2,255}", re.DOTALL)


def whole_box(outline: Outline) -> list[int]:
    """xMin, yMin, xMax, yMax."""
    return np.rint(outline.box).astype(int).ravel().tolist()


def truetype_glyph(outline: Outline) -> bytes:
    if not len(outline.ends):
        return b""
    points = np.rint(outline.points.T).astype(np.int16, order="C")
    steps = points.copy()
    steps[:, 1:] -= points[:, :-1]
    size = np.abs(steps)
    long = size > 255
    flags = X_SHORT * ((size > 0) & ~long) + X_SAME_OR_POSITIVE * ((steps >= 0) & ~long)
    pairs = np.where(long, steps, size).astype(">i2").view(np.uint8)
    kept = np.stack([long, size > 0], 2).reshape(2, -1)
    header = struct.pack(f">5h{len(outline.ends) + 1}H", len(outline.ends), *whole_box(outline), *outline.ends - 1, 0)
    flag_bytes = (ON_CURVE * outline.on_curve + flags[0] + 2 * flags[1]).astype(np.uint8).tobytes()
    return header + _RUN.sub(_repeated, flag_bytes) + pairs[kept].tobytes()


def _repeated(run: re.Match[bytes]) -> bytes:
    """Not only to save room: FreeType refuses a WOFF2 made from glyphs that are packed more loosely than it would."""
    return bytes([run[1][0] | REPEAT, len(run[0]) - 1])


def charstring(outline: Outline, nominal_width: int) -> bytes:
    program, pen = [_operands(np.array([outline.advance - nominal_width]))], np.zeros(2, int)
    for curves in cubic_contours(outline):
        steps = np.diff(curves, axis=1).ravel()
        program += [_operands(curves[0, 0] - pen), bytes([RMOVETO])]
        for start in range(0, len(steps), MOST_OPERANDS):
            program += [_operands(steps[start : start + MOST_OPERANDS]), bytes([RRCURVETO])]
        pen = curves[-1, 3]
    return b"".join(program) + bytes([ENDCHAR])


def _operands(numbers: np.ndarray) -> bytes:
    return b"".join(
        bytes([number + 139]) if -107 <= number <= 107 else struct.pack(">Bh", SHORT_INTEGER, number)
        for number in numbers.tolist()
    )
