"""A hand: learned once from the specimens, it then writes any character that its model knows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace

import numpy as np
from torch import Tensor

from ..model.reader import Reader
from ..strokes.batch import Strokes
from .nib import Nib
from .options import Options

FAINTEST = 1.6  # radius in canvas pixels; a finer pen than this fades at 14 px


@dataclass(frozen=True)
class Writing:
    fields: np.ndarray  # (glyphs, SIDE, SIDE) depth inside the ink, in pixels
    redrawn: str  # the characters that failed the check at first


@dataclass(frozen=True)
class Hand(ABC):
    """All the options but the seed may be replaced without learning again."""

    reader: Reader
    options: Options
    own_nib: Nib
    slant: Tensor  # (2, 2) on the canvas, from the average hand to this one, less the identity
    faintest: float = field(default=FAINTEST, kw_only=True)

    @property
    def nib(self) -> Nib:
        return replace(self.own_nib, radius=max(self.own_nib.radius, self.faintest) * self.options.heaviness)

    @abstractmethod
    def knows(self, char: str) -> bool: ...

    @abstractmethod
    def attempt(self, chars: str) -> np.ndarray:
        """The generator's fields, unchecked."""

    @abstractmethod
    def write(self, chars: str, take: int = 0) -> Writing:
        """Each `take` has other slips."""

    @abstractmethod
    def mark(self, points: Tensor, owner: Tensor, radii: Tensor) -> np.ndarray:
        """The fields of any lines in this hand's pen, at each glyph's radius."""

    @abstractmethod
    def rewrite(self, chars: str, written: Strokes) -> Writing:
        """The writer's own strokes, checked and inked afresh."""
