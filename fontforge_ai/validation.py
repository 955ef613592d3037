"""The `validate` job: does a font cover these characters, and will it work everywhere?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .characters.charsets import load_charset
from .characters.names import FONT_CHARSETS
from .checks.checklist import Check, run_checks
from .checks.subject import Subject
from .files import check_writable
from .font.coverage import Coverage, measure_coverage
from .glyphs.opening import open_fonts, readable_font

if TYPE_CHECKING:
    from .read_back import ReadBack


@dataclass(frozen=True)
class Validation:
    font: Path
    coverage: Coverage
    checks: list[Check]
    read_back: "ReadBack | None"  # advice: C misreads some sound glyphs

    @property
    def passed(self) -> bool:
        return not self.coverage.missing and all(check.passed for check in self.checks if check.required)

    def as_json(self) -> dict[str, Any]:
        back = self.read_back
        return {
            "font": str(self.font),
            "passed": self.passed,
            "coverage": {**asdict(self.coverage), "covered": self.coverage.wanted - len(self.coverage.missing)},
            "checks": [{**asdict(check), "passed": check.passed} for check in self.checks],
            "read_back": back and {**asdict(back), "picture": back.picture and str(back.picture)},
        }


def validate(
    font: str | Path, charsets: Sequence[str | Path] = FONT_CHARSETS, *, read_back: bool = False
) -> Validation:
    """Check any font against named charsets or text files. Of a collection, the first font is checked."""
    path, chars = Path(font), load_charset(charsets)
    subject, picture = Subject(path, open_fonts(path)[0]), path.with_suffix(".doubtful.png")
    with readable_font(path):
        coverage = measure_coverage(path, set(subject.names), chars)
    if not read_back:
        return Validation(path, coverage, run_checks(subject), None)
    check_writable(picture)
    from .read_back import read_back as read  # late, for it needs torch

    present = "".join(char for char in chars if char in subject.names)
    return Validation(path, coverage, run_checks(subject), read(path, present, picture))
