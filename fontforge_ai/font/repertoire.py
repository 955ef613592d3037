"""Everything that a font draws, and its glyphs' names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .outline import EM, Outline
from .vertical import vertical_forms

SPACES = {" ": Outline.blank(300), "\u00a0": Outline.blank(300), "\u3000": Outline.blank(EM)}
NOTDEF = Outline.polygon([(150, -20), (150, 780), (850, 780), (850, -20)]) + Outline.polygon(
    [(190, 20), (810, 20), (810, 740), (190, 740)]
)


@dataclass(frozen=True)
class Repertoire:
    outlines: Mapping[str, Outline]  # by character
    alternates: Mapping[str, Sequence[Outline]] = field(default_factory=dict)  # as many for each that has any
    written: str = ""  # the characters whose outlines are the writer's own
    traditional: bool = False

    @cached_property
    def names(self) -> dict[str, str]:
        """By character, in code point order, which keeps the cmap small."""
        return {char: glyph_name(char) for char in sorted({*self.outlines, *SPACES})}

    @cached_property
    def vertical(self) -> dict[str, Outline]:
        return vertical_forms(self.outlines, self.traditional)

    @cached_property
    def glyphs(self) -> dict[str, Outline]:
        """By name, in the font's order."""
        outlines = {**self.outlines, **SPACES}
        return (
            {".notdef": NOTDEF}
            | {name: outlines[char] for char, name in self.names.items()}
            | {f"{glyph_name(char)}.vert": outline for char, outline in self.vertical.items()}
            | {
                f"{glyph_name(char)}.alt{number}": outline
                for char in sorted(self.alternates)
                for number, outline in enumerate(self.alternates[char], 1)
            }
        )


def glyph_name(char: str) -> str:
    return f"uni{ord(char):04X}" if ord(char) <= 0xFFFF else f"u{ord(char):X}"
