"""The `validate` job: does a font cover these characters, and is it soundly built?"""

import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from fontTools.ttLib import TTFont

from .characters.charsets import load_charset
from .characters.names import FONT_CHARSETS
from .errors import InputError
from .font.coverage import Coverage, measure_coverage
from .font.structure import Check, check_structure


@dataclass(frozen=True)
class Validation:
    font: Path
    coverage: Coverage
    checks: list[Check]

    @property
    def passed(self) -> bool:
        return not self.coverage.missing and all(check.passed for check in self.checks)

    def as_json(self) -> dict[str, Any]:
        return {
            "font": str(self.font),
            "passed": self.passed,
            "coverage": {**asdict(self.coverage), "covered": self.coverage.wanted - len(self.coverage.missing)},
            "checks": [{**asdict(check), "passed": check.passed} for check in self.checks],
        }


def validate(font: str | Path, charsets: Sequence[str | Path] = FONT_CHARSETS) -> Validation:
    """Check any font against named charsets or text files. Of a collection, the first font is checked."""
    path, chars = Path(font), load_charset(charsets)
    if not path.is_file():
        raise InputError(f"The font {path} is not a file.")
    try:
        tables = TTFont(io.BytesIO(path.read_bytes()), fontNumber=0)
        coverage = measure_coverage(path, set(map(chr, tables.getBestCmap() or ())), chars)
    except Exception as error:  # fontTools and FreeType raise whatever a damaged table happens to cause
        raise InputError(f"{path} is not a readable font ({error}).") from None
    return Validation(path, coverage, check_structure(path, tables))
