"""A hand: learned once from the specimens, it then writes any character that its model knows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ..model.reader import Reader
from ..strokes.batch import Strokes
from .nib import Nib


@dataclass(frozen=True)
class Writing:
    fields: np.ndarray  # (glyphs, SIDE, SIDE) depth inside the ink, in pixels
    redrawn: str  # the characters that failed the check at first


@dataclass(frozen=True)
class Hand(ABC):
    reader: Reader
    nib: Nib
    lean: float  # rightward, over the height

    @abstractmethod
    def knows(self, char: str) -> bool: ...

    @abstractmethod
    def attempt(self, chars: str) -> np.ndarray:
        """The generator's fields, unchecked."""

    @abstractmethod
    def write(self, chars: str) -> Writing: ...

    @abstractmethod
    def rewrite(self, chars: str, written: Strokes) -> Writing:
        """The writer's own strokes, checked and inked afresh."""
