"""Every check, in order. A required one fails the font; the others are advice."""

from collections.abc import Callable
from dataclasses import dataclass

from . import glyphs, tables
from .subject import Subject

Test = Callable[[Subject], str | None]

BASIC: dict[str, Test] = {"sanitizer": tables.sanitizer, "tables": tables.tables}
REQUIRED: dict[str, Test] = {
    "names": tables.names,
    "code pages": tables.code_pages,
    "embedding": tables.embedding,
    "clipping": tables.clipping,
    "character map": tables.character_map,
    "space": glyphs.space,
}
ADVISED: dict[str, Test] = {
    "menu names": tables.menu_names,
    "licence": tables.licence,
    "identity": tables.identity,
    "every code page": tables.every_code_page,
    "free embedding": tables.free_embedding,
    "line metrics": tables.line_metrics,
    "pitch": tables.pitch,
    "vertical text": tables.vertical_text,
    "meta and gasp": tables.rendering_advice,
    "always present": glyphs.always_present,
    "seen as Chinese": glyphs.seen_as_chinese,
    "size": glyphs.size,
    "advances": glyphs.advances,
    "punctuation": glyphs.punctuation,
    "outlines": glyphs.outlines,
}


@dataclass(frozen=True)
class Check:
    name: str
    required: bool
    problem: str | None

    @property
    def passed(self) -> bool:
        return self.problem is None


def run_checks(subject: Subject) -> list[Check]:
    tests = BASIC if tables.tables(subject) else BASIC | REQUIRED | ADVISED
    return [Check(name, name not in ADVISED, _attempt(test, subject)) for name, test in tests.items()]


def _attempt(test: Test, subject: Subject) -> str | None:
    try:
        return test(subject)
    except Exception as error:  # fontTools raises whatever a damaged table happens to cause
        return f"A table is damaged ({error}). Build the font again."
