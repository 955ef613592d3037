"""Compile `signs.tsv` into `fontforge_ai/data/signs.npz`, which spares every run half a second of spline fitting.

python -m pipelines.compile_signs
"""

from pathlib import Path

import numpy as np
from scipy.interpolate import CubicSpline

from fontforge_ai.characters.signs import SIGN_POINTS, SIGN_UNITS
from fontforge_ai.files import replacing

SOURCE = Path(__file__).with_name("signs.tsv")


def columns() -> dict[str, np.ndarray]:
    chars, widths, strokes = zip(
        *(line.split("\t") for line in SOURCE.read_text("utf-8").splitlines()[1:]), strict=True
    )
    return {
        "chars": np.array(chars),
        "full_width": np.array(widths) == "full",
        "counts": np.array([lines.count("|") + 1 for lines in strokes]),
        "points": np.array([_curve(line) for lines in strokes for line in lines.split("|")]).round().astype(np.int16),
    }


def _curve(stroke: str) -> np.ndarray:
    points = np.array([point.split(",") for point in stroke.split()], float) * SIGN_UNITS / 100
    along = np.r_[0, np.hypot(*np.diff(points, axis=0).T).cumsum()]
    return CubicSpline(along, points, bc_type="natural")(np.linspace(0, along[-1], SIGN_POINTS))


if __name__ == "__main__":
    with replacing(SOURCE.parent.parent / "fontforge_ai" / "data" / "signs.npz") as file:
        np.savez_compressed(file, allow_pickle=False, **columns())
