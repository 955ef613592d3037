"""The writer's own glyphs, brought to the font's size and weight."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch

from ..glyphs.canvas import SIDE, pen_radius
from ..glyphs.sample import Frame, Sample
from ..strokes.batch import steadied
from .framing import framed
from .hand import Hand, Writing
from .screening import Screened

ZOOM = 4  # the ink is enlarged to this many canvas pixels, which is finer than any scan that is kept
TOLERATED_WEIGHT = 0.12  # a glyph keeps this much of its natural difference from the hand's pen
FEWEST_PIXELS = 80  # of the scan to a canvas side, for its edges to be worth tracing


def is_coarse(screened: Screened, sample: Sample) -> bool:
    """Whether the sample's strokes are to be inked afresh, for its own edges are a guess."""
    return screened.resolutions[sample.page] < FEWEST_PIXELS and sample in screened.fitted


def reinked(hand: Hand, screened: Screened, samples: Sequence[Sample]) -> Writing:
    fitted = screened.specimens.fit.strokes.select(torch.tensor([screened.fitted[sample] for sample in samples]))
    return hand.rewrite("".join(sample.char for sample in samples), fitted.moved(steadied(fitted.points)))


def written_field(sample: Sample, frame: Frame, radius: float) -> np.ndarray:
    """Depth inside the ink, (2 · SIDE, 2 · SIDE), with its edges moved toward a pen of `radius` canvas pixels."""
    canvas = framed(sample, frame, ZOOM * SIDE)
    source_pixel = frame.size / max(sample.ink.shape) * SIDE * ZOOM
    solid = (cv2.GaussianBlur(canvas, (0, 0), max(0.3 * source_pixel, 0.4 * ZOOM)) > 120).view(np.uint8)
    inside, outside = (cv2.distanceTransform(side, cv2.DIST_L2, 5) for side in (solid, 1 - solid))
    depth = cv2.GaussianBlur(np.where(solid, inside - 0.5, 0.5 - outside), (0, 0), 0.5 * ZOOM) / ZOOM
    own = pen_radius(cv2.GaussianBlur(255 * solid, (0, 0), 1)) / ZOOM
    shift = np.clip(own, radius * (1 - TOLERATED_WEIGHT), radius * (1 + TOLERATED_WEIGHT)) - own
    if shift < 0:
        # Thinning by a fixed amount would erase the finest strokes, so none loses more than half its width.
        ridge = cv2.dilate(depth, np.ones((2 * round(own * ZOOM) + 1,) * 2, np.uint8))
        shift = np.maximum(shift, -0.5 * cv2.blur(ridge, (ZOOM + 1, ZOOM + 1)).clip(min=0))
    return cv2.resize((depth + shift).astype(np.float32), (2 * SIDE, 2 * SIDE), interpolation=cv2.INTER_AREA)
