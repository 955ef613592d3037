"""The result of an evaluation, as a table and as JSON."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .measures import MEASURES
from .probes import Probe

REAL, NEAREST, INFERRED, ADAPTED = "real", "nearest font", "inferred", "adapted"
METHODS = (REAL, NEAREST, INFERRED, ADAPTED)
HEADINGS = ("Characters", "Samples", "Method", "Glyphs", "SSIM", "L1", "IoU", "Content", "Style")


@dataclass(frozen=True)
class Row:
    characters: str  # seen or unseen in training
    samples: int
    method: str
    glyphs: int
    scores: dict[str, float | None]  # by measure


@dataclass(frozen=True)
class Evaluation:
    folder: Path
    tested: list[str]
    trained: list[str]  # without any, the nearest font is another family of `tested`
    rows: list[Row]
    probes: dict[str, Probe]

    def as_json(self) -> dict[str, Any]:
        return {
            "tested": self.tested,
            "trained": self.trained,
            "style_chance": 1 / len(self.tested),
            "rows": [asdict(row) for row in self.rows],
            "probes": {name: {**asdict(probe), "chance": probe.chance} for name, probe in self.probes.items()},
        }

    def as_text(self) -> str:
        """Markdown, which reads well in a terminal too."""
        cells = [HEADINGS, *map(_cells, self.rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        cells.insert(1, tuple("-" * width for width in widths))
        lines = [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells]
        lines += ["", f"Tested on {', '.join(self.tested)}. Chance for Style is {1 / len(self.tested):.3f}."]
        if not self.trained:
            lines.append("No training font was given, so the nearest font is the nearest of another family here.")
        for name, probe in self.probes.items():
            lines.append(f"{name.title()} probe: {probe.accuracy:.2%} (chance {probe.chance:.2%}).")
        return "\n".join(lines)


def _cells(row: Row) -> tuple[str, ...]:
    scores = ("-" if (score := row.scores[name]) is None else f"{score:.3f}" for name in MEASURES)
    return row.characters, str(row.samples or "-"), row.method, str(row.glyphs), *scores
