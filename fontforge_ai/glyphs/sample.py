"""One character that the writer wrote."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..characters.charsets import is_hanzi

COARSE = 40  # pixels to a character; below this a pen line is two pixels wide, and its edge is a guess


@dataclass(frozen=True)
class Frame:
    """A glyph's size and place, in canvas sides."""

    size: float  # of its long side
    x: float = 0  # of its box's centre, rightward from the em's centre
    y: float = 0  # downward from the em's centre, or for a proportional sign from the baseline


@dataclass(frozen=True, eq=False)
class Sample:
    char: str
    ink: np.ndarray  # cropped, at the source's resolution; uint8 with ink 255
    source: str  # the file it came from
    page: str  # samples of one page, or of one folder of single characters, share a scale
    doubt: float = 0  # by how many nats C prefers another character; negative if it prefers this one
    dropped: str | None = None  # why it is not used
    frame: Frame | None = None  # where the source shows it, as a sheet's cell does
    confirmed: bool = False  # the writer has seen it, and says that it is right

    @property
    def used(self) -> bool:
        return self.dropped is None

    def drop(self, reason: str) -> Self:
        return replace(self, dropped=reason)


def coarse_sources(samples: Iterable[Sample]) -> list[str]:
    """The first source of each page whose characters have too few pixels to show the pen."""
    pages = by_page(sample for sample in samples if sample.used and is_hanzi(sample.char))
    coarse = (page for page in pages if np.median([max(sample.ink.shape) for sample in page]) < COARSE)
    return list(dict.fromkeys(page[0].source for page in coarse))


def by_page(samples: Iterable[Sample]) -> list[list[Sample]]:
    pages: dict[str, list[Sample]] = {}
    for sample in samples:
        pages.setdefault(sample.page, []).append(sample)
    return list(pages.values())
