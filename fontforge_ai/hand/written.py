"""The writer's own glyphs, brought to the font's size and weight."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch

from ..characters.signs import is_proportional
from ..font.outline import ASCENT, CANVAS_UNITS, CENTRE, DESCENT, EM, Outline
from ..font.tracers import tracer
from ..glyphs.canvas import SIDE, pen_radius
from ..glyphs.sample import Frame, Sample
from ..parallel import parallel_map
from ..strokes.batch import steadied
from .framing import framed
from .hand import Hand, Writing
from .screening import Screened

DETAIL = 1.4  # times the points of a generated glyph
BATCH = 96
ZOOM = 4  # the ink is enlarged to this many canvas pixels, which is finer than any scan that is kept
TOLERATED_WEIGHT = 0.12  # a glyph keeps this much of its natural difference from the hand's pen
FEWEST_PIXELS = 80  # of the scan to a canvas side, for its edges to be worth tracing


def own_outlines(hand: Hand, screened: Screened, samples: Sequence[Sample]) -> list[Outline]:
    trace = tracer(hand.options.tracer)

    def traced(sample: Sample) -> Outline:
        field = written_field(sample, screened.frames[sample], hand.nib.radius_for(sample.char))
        return trace(field[None], DETAIL)[0]

    coarse = [sample for sample in samples if is_coarse(screened, sample)]
    sharp = [sample for sample in samples if not is_coarse(screened, sample)]
    outlines = dict(zip(sharp, parallel_map(traced, sharp), strict=True))
    for batch in (coarse[start : start + BATCH] for start in range(0, len(coarse), BATCH)):
        outlines.update(zip(batch, trace(reinked(hand, screened, batch).fields, DETAIL), strict=True))
    return [_in_frame(outlines[sample], sample.char, screened.frames[sample]) for sample in samples]


def _in_frame(outline: Outline, char: str, frame: Frame) -> Outline:
    x, y = CANVAS_UNITS * frame.x, -CANVAS_UNITS * frame.y
    if is_proportional(char):
        half = outline.size[1] / 2
        return outline.centred_on((CENTRE[0], np.clip(y, 2 * DESCENT + half, ASCENT - half)))
    room = (EM - outline.size).clip(0) / 2
    return outline.centred_on(CENTRE + np.clip((x, y), -room, room))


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
