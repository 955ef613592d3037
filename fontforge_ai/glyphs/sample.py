"""One character that the writer wrote."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np


@dataclass(frozen=True, eq=False)
class Sample:
    char: str
    ink: np.ndarray  # cropped, at the source's resolution; uint8 with ink 255
    source: str  # the file it came from
    page: str  # samples of one page, or of one folder of single characters, share a scale
    doubt: float = 0  # by how many nats C prefers another character
    dropped: str | None = None  # why it is not used

    @property
    def used(self) -> bool:
        return self.dropped is None

    def drop(self, reason: str) -> Self:
        return replace(self, dropped=reason)
