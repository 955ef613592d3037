"""How near generated glyphs are to the real ones. Canvases are (glyphs, SIDE, SIDE) uint8."""

from collections.abc import Sequence

import cv2
import numpy as np
from skimage.metrics import structural_similarity

from ..glyphs.canvas import SIDE, ink_box, pen_radius
from ..model.reader import Reader
from ..training.bank import BankFace
from .classifier import Classifier
from .splits import Split

MEASURES = ("ssim", "l1", "iou", "content", "style")
STYLE_GLYPHS = 200  # of each face, to fit the style classifier on
PATTERN_SIDES = (64, 32)
_PATTERN_BITS = (2 ** np.arange(9, dtype=np.float32)).reshape(3, 3)


class Scorer:
    def __init__(self, reader: Reader, split: Split) -> None:
        self.reader, self.split = reader, split
        examples = [face.canvases(face.find(split.spare)[:STYLE_GLYPHS]) for face in split.tested]
        labels = np.repeat(np.arange(len(examples)), list(map(len, examples)))
        features = np.array([_texture(canvas) for canvases in examples for canvas in canvases])
        self.identify = Classifier.fitted(features, labels) if len(set(labels)) > 1 else None

    def __call__(self, face: BankFace, chars: str, real: np.ndarray, made: np.ndarray) -> np.ndarray:
        """(glyphs, MEASURES); NaN for what cannot be measured."""
        solid, true = made > 127, real > 127
        style = np.full(len(made), np.nan)
        if self.identify:
            style = self.identify(np.array([*map(_texture, made)])) == self.split.tested.index(face)
        columns = (
            [structural_similarity(*pair, data_range=255) for pair in zip(real, made, strict=True)],
            np.abs(real / 255 - made / 255).mean((1, 2)),
            (solid & true).sum((1, 2)) / (solid | true).sum((1, 2)).clip(1),
            self._read_rightly(face, chars, made),
            style,
        )
        return np.column_stack(columns)

    def _read_rightly(self, face: BankFace, chars: str, made: np.ndarray) -> np.ndarray:
        right = np.array([*map(str.__eq__, self.reader.read(made), chars)], float)
        if any(others := [char not in self.reader.numbers for char in chars]):
            read = _read_by_example(made, self.split.references(face), self.reader)
            right[others] = np.array([*map(str.__eq__, read, chars)] if read else [np.nan] * len(chars))[others]
        return right


def _read_by_example(made: np.ndarray, faces: Sequence[BankFace], reader: Reader) -> str:
    """C knows no letters or kana, so each takes the character of the likest real glyph in other faces."""
    picks = [(face, face.find("".join(char for char in face.chars if char not in reader.numbers))) for face in faces]
    chars = "".join(face.chars_at(glyphs) for face, glyphs in picks)
    if not chars:
        return ""
    examples = np.array([_outline(canvas) for face, glyphs in picks for canvas in face.canvases(glyphs)])
    return "".join(chars[number] for number in (np.array([*map(_outline, made)]) @ examples.T).argmax(1))


def _outline(canvas: np.ndarray) -> np.ndarray:
    blurred = cv2.resize(cv2.GaussianBlur(canvas / 255, (0, 0), 5), (16, 16), interpolation=cv2.INTER_AREA).ravel()
    return blurred / (np.linalg.norm(blurred) + 1e-9)


def _texture(canvas: np.ndarray) -> np.ndarray:
    """How often each 3 × 3 pattern occurs at two scales, the box and the pen. It owes nothing to any model."""
    features = [[(side.stop - side.start) / SIDE for side in ink_box(canvas)], [np.log1p(pen_radius(canvas))]]
    for side in PATTERN_SIDES:
        solid = (cv2.resize(canvas, (side, side), interpolation=cv2.INTER_AREA) > 96).astype(np.float32)
        counts = np.bincount(cv2.filter2D(solid, -1, _PATTERN_BITS).astype(int).ravel(), minlength=512)[1:]
        features.append(np.sqrt(counts / max(counts.sum(), 1)).tolist())
    return np.concatenate(features)
