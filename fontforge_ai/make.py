"""The `make-font` job: from pictures of handwriting to a font file and its proof."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from .characters.charsets import load_charset
from .characters.names import FONT_CHARSETS
from .characters.skeletons import drawable
from .errors import InputError
from .files import check_writable, write_bytes
from .font.assemble import assemble
from .font.naming import Identity, checked_name, default_name
from .font.proof import draw_proof
from .glyphs.sample import Sample
from .hand.alphabet import generated_outlines, sign_outlines, written_outlines
from .hand.learning import learn_hand
from .hand.options import Options
from .hand.screening import screen
from .model.file import load_model
from .model.networks import choose_device
from .model.reader import Reader
from .progress import Progress, silent
from .scan import saved
from .scan.sources import picture_files, read_samples


@dataclass(frozen=True)
class MadeFont:
    path: Path
    proof: Path
    name: str
    samples: list[Sample]  # every character found, used or not
    written: str  # characters whose glyphs are the writer's own ink
    generated: str
    redrawn: str  # generated characters that failed the check, and were drawn again nearer to the standard form
    missing: str  # asked for, but neither written nor drawable

    def as_json(self) -> dict[str, Any]:
        return {
            "font": str(self.path),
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


def make_font(
    sources: Sequence[str | Path],
    output: str | Path = "handwriting.ttf",
    *,
    text: str | None = None,
    name: str | None = None,
    charsets: Sequence[str | Path] = FONT_CHARSETS,
    model: str | Path | None = None,
    report: str | Path | None = None,
    save_samples: str | Path | None = None,
    neatness: float = Options.neatness,
    weight: float = Options.weight,
    seed: int = Options.seed,
    device: str | None = None,
    progress: Progress = silent,
) -> MadeFont:
    """Make a font from photos, scans, PDFs or folders of them. Raises InputError for what cannot be used."""
    files, wanted = picture_files([Path(source) for source in sources]), load_charset(charsets)
    inputs = [*files, *(file.with_suffix(".txt") for file in files), *map(Path, filter(None, [*charsets, model]))]
    path, proof = _output_paths(Path(output), Path(report) if report else None, inputs)
    name = None if name is None else checked_name(name)
    if save_samples:
        check_writable(Path(save_samples) / "sample.png")
    options = Options(neatness, weight, seed)
    reader = Reader(load_model(Path(model) if model else None).to(choose_device(device)))
    if drawable().isdisjoint(reader.model.characters):
        raise InputError(f"The model {model} knows no Chinese characters, so it cannot make a font.")

    screened = screen(read_samples(files, text, reader, progress))
    if save_samples:
        saved.save_samples(screened.samples, screened.frames, Path(save_samples))
    hand = learn_hand(reader, screened.specimens, options)
    outlines = sign_outlines(hand) | written_outlines(hand, screened)
    generated = "".join(char for char in wanted if hand.knows(char) and char not in outlines)
    total, redrawn = len(outlines) + len(generated), ""
    for batch, failed in generated_outlines(hand, generated):
        outlines |= batch
        redrawn += failed
        progress("Writing", len(outlines) / total)

    name = name or default_name(screened.specimens.canvases.tobytes())
    font = assemble(outlines, Identity(name, datetime.now(UTC)))
    write_bytes(path, font)
    write_bytes(proof, draw_proof(font, outlines, screened.samples))
    missing = "".join(char for char in wanted if char not in outlines)
    made = MadeFont(path, proof, name, screened.samples, "".join(sorted(screened.best)), generated, redrawn, missing)
    if report:
        write_bytes(Path(report), json.dumps(made.as_json(), indent=1).encode())
    return made


def _output_paths(font: Path, report: Path | None, inputs: Sequence[Path]) -> tuple[Path, Path]:
    if font.suffix.lower() != ".ttf":
        raise InputError(f"Cannot write {font}: the font's file name must end in .ttf.")
    proof = font.with_suffix(".proof.png")
    if report and report.resolve() in (font.resolve(), proof.resolve()):
        raise InputError(f"Cannot write the report to {report}: the font or its proof goes there.")
    for path in filter(None, (font, proof, report)):
        check_writable(path, inputs)
    return font, proof
