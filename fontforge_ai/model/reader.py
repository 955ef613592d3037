"""Read single glyphs with C, among every character that has a skeleton."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from ..characters.skeletons import drawable
from ..glyphs.canvas import to_canvas
from ..strokes.batch import Strokes
from .file import Model
from .recogniser import SHARPNESS, VIEW, direction_maps

BATCH = 128


class Reader:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.chars = "".join(sorted(drawable()))
        self.numbers = {char: number for number, char in enumerate(self.chars)}

    def log_odds(self, canvases: np.ndarray) -> Tensor:
        """Log probabilities (glyphs, len(self.chars)) for uint8 canvases (glyphs, side, side)."""
        batches = torch.from_numpy(canvases).to(self.model.device).split(BATCH)
        pictures = torch.cat([self.model.recogniser.embed_pictures(batch / 255) for batch in batches])
        return (SHARPNESS * pictures @ self._skeletons.T).log_softmax(1).cpu()

    def read(self, canvases: np.ndarray) -> str:
        return "".join(self.chars[number] for number in self.log_odds(canvases).argmax(1).tolist())

    def doubts(self, chars: str, inks: Sequence[np.ndarray]) -> list[tuple[float, str]]:
        """For cropped inks and their labels: by how many nats each label trails the favourite, and the favourite.

        A label without a skeleton cannot be judged, and is not doubted.
        """
        found = []
        for start in range(0, len(chars), BATCH):
            odds = self.log_odds(np.stack([view_of(ink) for ink in inks[start : start + BATCH]]))
            for char, row in zip(chars[start:], odds.numpy(), strict=False):
                best = row.argmax()
                found.append((float(row[best] - row[self.numbers.get(char, best)]), self.chars[best]))
        return found

    @cached_property
    def _skeletons(self) -> Tensor:
        batches = (Strokes.standard(self.chars[i : i + BATCH]) for i in range(0, len(self.chars), BATCH))
        maps = torch.cat([direction_maps(batch) for batch in batches])
        return self.model.recogniser.embed_skeletons(maps.to(self.model.device))


def view_of(ink: np.ndarray) -> np.ndarray:
    """Cropped ink at the size that C reads."""
    return to_canvas(ink, 0.8 / max(ink.shape), VIEW)
