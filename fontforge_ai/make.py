"""The `make-font` job: from pictures of handwriting to a font file and its proof."""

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
from .hand.hand import learn_hand
from .hand.screening import screen
from .model.file import choose_device, load_model
from .model.reader import Reader
from .progress import Progress, silent
from .scan.sources import picture_files, read_samples


@dataclass(frozen=True)
class MadeFont:
    path: Path
    proof: Path
    name: str
    samples: list[Sample]  # every character found, used or not
    written: str  # characters whose glyphs are the writer's own ink
    generated: str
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
    seed: int = 0,
    device: str | None = None,
    progress: Progress = silent,
) -> MadeFont:
    """Make a font from photos, scans, PDFs or folders of them. Raises InputError for what cannot be used."""
    files, wanted = picture_files([Path(source) for source in sources]), load_charset(charsets)
    path, proof = _output_paths(Path(output), files)
    name = None if name is None else checked_name(name)
    networks = load_model(Path(model) if model else None).to(choose_device(device))

    screened = screen(read_samples(files, text, Reader(networks), progress))
    hand = learn_hand(networks, screened.specimens, seed)
    outlines = sign_outlines(hand) | written_outlines(hand, screened)
    generated = "".join(char for char in wanted if char in drawable() and char not in outlines)
    total = len(outlines) + len(generated)
    for batch in generated_outlines(hand, generated):
        outlines |= batch
        progress("Writing", len(outlines) / total)

    name = name or default_name(screened.specimens.canvases.tobytes())
    font = assemble(outlines, Identity(name, datetime.now(UTC)))
    write_bytes(path, font)
    write_bytes(proof, draw_proof(font, outlines, screened.samples))
    missing = "".join(char for char in wanted if char not in outlines)
    return MadeFont(path, proof, name, screened.samples, "".join(sorted(screened.best)), generated, missing)


def _output_paths(font: Path, inputs: Sequence[Path]) -> tuple[Path, Path]:
    if font.suffix.lower() != ".ttf":
        raise InputError(f"Cannot write {font}: the font's file name must end in .ttf.")
    proof = font.with_suffix(".proof.png")
    for path in font, proof:
        check_writable(path, inputs)
    return font, proof
