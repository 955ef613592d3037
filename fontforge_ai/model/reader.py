"""Read single glyphs with C, among every listed character."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from ..characters.skeletons import readable
from ..characters.variants import other_forms
from ..glyphs.canvas import sheared, to_canvas
from ..parallel import parallel_map
from ..strokes.batch import Strokes
from .networks import Model
from .recogniser import SHARPNESS, VIEW, direction_maps

BATCH = 128
SLANTS = ((0, 0), (0.2, 0), (0, 0.2), (0.2, 0.2), (0.4, 0.2), (-0.2, 0))  # lean and rise
SLANT_VOTERS = 24


class Reader:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.chars = readable()
        self.numbers = {char: number for number, char in enumerate(self.chars)}

    def logits(self, canvases: np.ndarray) -> Tensor:
        """How like each character each of the uint8 canvases (glyphs, side, side) is, (glyphs, len(self.chars))."""
        batches = torch.from_numpy(canvases).to(self.model.device).split(BATCH)
        pictures = torch.cat([self.model.recogniser.embed_pictures(batch / 255) for batch in batches])
        return (SHARPNESS * pictures @ self._skeletons.T).cpu()

    def log_odds(self, canvases: np.ndarray) -> Tensor:
        return self.logits(canvases).log_softmax(1)

    def read(self, canvases: np.ndarray) -> str:
        return "".join(self.chars[number] for number in self.logits(canvases).argmax(1).tolist())

    def forms(self, char: str) -> list[int]:
        """The numbers of the character's simplified and traditional forms."""
        return [self.numbers[form] for form in char + other_forms(char) if form in self.numbers]

    def upright(self, chars: str, inks: Sequence[np.ndarray]) -> list[np.ndarray]:
        """One hand's cropped inks at the slant at which C, which knows upright type best, agrees most with `chars`."""
        known = [(self.numbers[char], ink) for char, ink in zip(chars, inks, strict=True) if char in self.numbers]
        if not (voters := known[:: len(known) // SLANT_VOTERS + 1]):
            return list(inks)

        def agreement(slant: tuple[float, float]) -> float:
            logits = self.logits(np.stack([view_of(sheared(ink, *slant)) for _, ink in voters]))
            return float(logits[range(len(voters)), [number for number, _ in voters]].sum())

        slant = max(SLANTS, key=agreement)
        return [sheared(ink, *slant) for ink in inks]

    def doubts(self, chars: str, inks: Sequence[np.ndarray]) -> list[tuple[float, str]]:
        """For cropped inks and their labels: by how many nats the likeliest other character leads each, and which.

        The lead is negative where C agrees with the label, and 0 for a label without a skeleton.
        """
        found = []
        for start in range(0, len(chars), BATCH):
            odds = self.logits(np.stack([view_of(ink) for ink in inks[start : start + BATCH]]))
            for char, row in zip(chars[start:], odds.numpy(), strict=False):
                own = row[self.numbers[char]] if char in self.numbers else row.max()
                other = next(number for number in row.argpartition(-2)[:-3:-1] if self.chars[number] != char)
                found.append((float(row[other] - own), self.chars[other]))
        return found

    @cached_property
    def _skeletons(self) -> Tensor:
        def embedded(start: int) -> Tensor:
            maps = direction_maps(Strokes.standard(self.chars[start : start + BATCH]))
            return self.model.recogniser.embed_skeletons(maps.to(self.model.device)).detach()

        return torch.cat(list(parallel_map(embedded, range(0, len(self.chars), BATCH))))


def view_of(ink: np.ndarray) -> np.ndarray:
    """Cropped ink at the size that C reads."""
    return to_canvas(ink, 0.8 / max(ink.shape), VIEW)
