"""What `make-font` is asked for, and what it reports."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .characters.charsets import load_charset
from .characters.names import FONT_CHARSETS
from .characters.signs import signs
from .font.formats import Destination
from .glyphs.sample import Sample


@dataclass(frozen=True)
class MadeFont:
    paths: list[Path]  # the font, and its Bold
    proof: Path
    name: str
    samples: list[Sample]  # every character found, used or not
    written: str  # characters whose glyphs are the writer's own ink
    generated: str  # hanzi
    redrawn: str  # generated characters that failed the check, and were drawn again nearer to the standard form
    missing: str  # asked for, but neither written nor drawable
    completed: bool = False  # the source was a font

    @property
    def path(self) -> Path:
        return self.paths[0]

    def as_json(self) -> dict[str, Any]:
        return {
            "font": str(self.path),
            "fonts": list(map(str, self.paths)),
            "proof": str(self.proof),
            "name": self.name,
            "samples": [
                {"char": s.char, "used": s.used, "source": s.source, "dropped": s.dropped} for s in self.samples
            ],
            "written": self.written,
            "generated": len(self.generated),
            "redrawn": len(self.redrawn),
            "missing": self.missing,
        }


@dataclass(frozen=True)
class Request:
    """What is wanted of the font, apart from its hand."""

    destination: Destination
    chars: str | None = None  # by default, the lists that suit the samples' script
    name: str | None = None
    author: str | None = None

    def wanted(self, traditional: bool) -> str:
        chars = self.chars or load_charset([*FONT_CHARSETS, *["big5"] * traditional])
        return "".join(dict.fromkeys(chars + "".join(signs())))
