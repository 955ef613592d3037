"""Set text in lines or columns, shaped by HarfBuzz."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import uharfbuzz as hb

from ..characters.signs import MIDDLE

NEVER_FIRST = "，。、；：？！”’）》〉」』】〕…—℃°%,.;:?!)"
NEVER_LAST = "“‘（《〈「『【〔("
_LATIN = r"[!-~\u00c0-\u036f\u1e00-\u1eff]"
_WORD = re.compile(f"[{re.escape(NEVER_LAST)}]*(?:{_LATIN}{{1,40}}|.)[{re.escape(NEVER_FIRST)}]{{0,4}} ?")
_LATIN_RUNS = re.compile(f"({_LATIN}+(?: {_LATIN}+)*)")


@dataclass(frozen=True)
class Placed:
    glyph: int
    x: float  # in ems, from the start of the line; for a column, from the middle of its top
    y: float  # upward
    sideways: bool = False  # Latin lies on its side in a column


@dataclass(frozen=True)
class Typesetter:
    font: hb.Font
    vertical: bool

    def lines(self, text: str, measure: float) -> Iterator[list[Placed]]:
        """Lines of at most `measure` ems, unless one word is longer."""
        for paragraph in text.splitlines():
            line, length = "", 0.0
            for word in _WORD.findall(paragraph):
                needed = self._set(word)[1]
                if line and length + needed > measure:
                    yield self._set(line)[0]
                    line, length = "", 0
                line, length = line + word, length + needed
            yield self._set(line)[0]

    def _set(self, line: str) -> tuple[list[Placed], float]:
        placed, along, em = [], 0.0, self.font.face.upem
        for latin, run in ((number % 2 == 1, run) for number, run in enumerate(_LATIN_RUNS.split(line)) if run):
            buffer = hb.Buffer()
            buffer.add_str(run)
            buffer.guess_segment_properties()
            buffer.direction = "ttb" if self.vertical and not latin else "ltr"
            hb.shape(self.font, buffer)
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                x, y = at.x_offset / em, at.y_offset / em
                if not self.vertical:
                    placed.append(Placed(info.codepoint, along + x, y))
                elif latin:
                    placed.append(Placed(info.codepoint, y - MIDDLE[1], -along - x, sideways=True))
                else:
                    placed.append(Placed(info.codepoint, x, y - along))
                along += (at.x_advance - at.y_advance) / em
        return placed, along
