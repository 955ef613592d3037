"""The font under examination."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.ttLib import TTFont

from ..characters.charsets import is_hanzi, load_charset

EXAMINED = 120  # hanzi, spread over the font, whose outlines are looked at


@dataclass(frozen=True)
class Subject:
    path: Path
    font: TTFont

    @cached_property
    def names(self) -> dict[str, str]:
        """Glyph names by character."""
        return {chr(code): name for code, name in (self.font.getBestCmap() or {}).items()}

    @cached_property
    def glyphs(self) -> Any:
        return self.font.getGlyphSet()

    @cached_property
    def hanzi(self) -> list[str]:
        return list(filter(is_hanzi, self.names))

    @property
    def examined(self) -> list[str]:
        return self.hanzi[:: len(self.hanzi) // EXAMINED + 1]

    @property
    def em(self) -> int:
        return self.font["head"].unitsPerEm

    @property
    def traditional(self) -> bool:
        """Designed for it, by its own word or else by what it covers."""
        if designed := self.font["meta"].data.get("dlng") if "meta" in self.font else None:
            return "Hant" in designed and "Hans" not in designed
        return self.covers("big5") and not self.covers("gb2312")

    def covers(self, charset: str) -> bool:
        return self.names.keys() >= set(load_charset([charset]))

    def advance(self, char: str) -> float:
        return self.font["hmtx"][self.names[char]][0] / self.em

    def box(self, char: str) -> np.ndarray | None:
        """(2, 2) its lowest and highest corner in ems; None if it is absent or blank."""
        return self.box_of(self.names[char]) if char in self.names else None

    def box_of(self, name: str) -> np.ndarray | None:
        self.glyphs[name].draw(pen := ControlBoundsPen(self.glyphs))
        return pen.bounds and np.reshape(pen.bounds, (2, 2)) / self.em
