"""Single-line skeletons of Basic Latin, its full-width forms and Chinese punctuation."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from scipy.interpolate import make_interp_spline

SIGN_POINTS = 32  # per stroke; @ and 8 wind more than any stroke of a hanzi
FULL_WIDTH_OFFSET = 0xFEE0


@dataclass(frozen=True)
class Sign:
    points: np.ndarray  # (strokes, SIGN_POINTS, 2) in ems, y up from the baseline
    full_width: bool  # if so x is within the em; otherwise the sign is spaced by its ink


@cache
def signs() -> dict[str, Sign]:
    _, *lines = (files("fontforge_ai") / "data" / "signs.tsv").read_text(encoding="utf-8").splitlines()
    drawn = {
        char: Sign(np.stack([_curve(stroke) for stroke in strokes.split("|")]), width == "full")
        for char, width, strokes in (line.split("\t") for line in lines)
    }
    return {
        chr(ord(char) + FULL_WIDTH_OFFSET): _widened(sign) for char, sign in drawn.items() if char.isascii()
    } | drawn


def _curve(stroke: str) -> np.ndarray:
    points = np.array([point.split(",") for point in stroke.split()], float) / 100
    along = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
    return make_interp_spline(along, points, 3, bc_type="natural")(np.linspace(0, along[-1], SIGN_POINTS))


def _widened(sign: Sign) -> Sign:
    x = sign.points[..., 0]
    return Sign(sign.points + np.array([0.5 - (x.min() + x.max()) / 2, 0]), full_width=True)
