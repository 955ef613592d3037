"""The `preview` job: any text in any font, as a PDF or a PNG."""

import io
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pypdfium2
import uharfbuzz as hb
from fontTools.pens.basePen import BasePen
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from .characters.charsets import is_visible
from .characters.passage import PASSAGE
from .characters.signs import MIDDLE
from .errors import InputError
from .files import check_writable, replacing, write_bytes
from .font.tables import font_bytes
from .font.typesetting import Placed, Typesetter
from .glyphs.opening import open_fonts, readable_font

SIZE_RANGE, USUAL_SIZE = (6, 400), 24  # points
MARGIN, LEADING = 48, 1.5  # points; ems
PIXELS_PER_POINT = 2
LONGEST_TEXT, LARGEST_PICTURE = 100_000, 14_000  # characters; points, which is near PDF's limit


@dataclass(frozen=True)
class Preview:
    path: Path
    missing: str  # characters that the font lacks, which show as its .notdef


def preview(
    font: str | Path, output: str | Path, *, text: str | None = None, size: float = USUAL_SIZE, vertical: bool = False
) -> Preview:
    """A PDF has A4 pages. A PNG is as wide, or for vertical text as tall, and grows to hold the text."""
    source, path, text = Path(font), Path(output), _checked(PASSAGE if text is None else text, size)
    if (suffix := path.suffix.lower()) not in (".png", ".pdf"):
        raise InputError(f"Cannot write {path}: a preview's name must end in .png or .pdf.")
    check_writable(path, [source])
    shaper, (width, height) = _shaper(source), A4
    lines = list(Typesetter(shaper, vertical).lines(text, ((height if vertical else width) - 2 * MARGIN) / size))
    per_page = max(1, int(((width if vertical else height) - 2 * MARGIN) / (LEADING * size)))
    if suffix == ".png":
        per_page, extent = len(lines), 2 * MARGIN + len(lines) * LEADING * size
        if extent > LARGEST_PICTURE:
            raise InputError("The text is too long for one picture. Write a .pdf, or use a smaller --size.")
        width, height = (extent, height) if vertical else (width, extent)
    pages = [lines[start : start + per_page] for start in range(0, len(lines), per_page)]
    document = _pdf(shaper, pages, (width, height), size, vertical)
    if suffix == ".pdf":
        write_bytes(path, document)
    else:
        with pypdfium2.PdfDocument(document) as opened, replacing(path) as file:
            opened[0].render(PIXELS_PER_POINT, grayscale=True).to_pil().save(file, "PNG", compress_level=3)
    lacking = (char for char in dict.fromkeys(text) if is_visible(char) and not shaper.get_nominal_glyph(ord(char)))
    return Preview(path, "".join(lacking))


def _checked(text: str, size: float) -> str:
    if not SIZE_RANGE[0] <= size <= SIZE_RANGE[1]:
        raise InputError(f"The size must be from {SIZE_RANGE[0]} to {SIZE_RANGE[1]} points, not {size}.")
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise InputError(f"The text must have from 1 to {LONGEST_TEXT:,} characters.")
    return unicodedata.normalize("NFC", text.expandtabs(4).strip("\r\n").encode(errors="replace").decode())


def _shaper(path: Path) -> hb.Font:
    """Through fontTools, since HarfBuzz cannot unpack WOFF, and takes a damaged font for an empty one."""
    font = open_fonts(path)[0]
    with readable_font(path):
        face = hb.Face(hb.Blob(font_bytes(font)))
        if not face.glyph_count:
            raise ValueError("it has no glyphs")
    return hb.Font(face)


def _pdf(
    shaper: hb.Font, pages: list[list[list[Placed]]], paper: tuple[float, float], size: float, vertical: bool
) -> bytes:
    canvas, em = Canvas(file := io.BytesIO(), paper), shaper.face.upem
    for glyph in {placed.glyph for page in pages for line in page for placed in line}:
        canvas.beginForm(f"g{glyph}", -2 * em, -2 * em, 4 * em, 2 * em)
        shaper.draw_glyph_with_pen(glyph, pen := _PathPen(canvas.beginPath()))
        if pen.drawn:
            canvas.drawPath(pen.path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
        canvas.endForm()
    for page in pages:
        for number, line in enumerate(page):
            across = MARGIN + (number + 0.5) * LEADING * size
            x, y = (
                (paper[0] - across, paper[1] - MARGIN) if vertical else (MARGIN, paper[1] - across - MIDDLE[1] * size)
            )
            for placed in line:
                turn = (0, -1, 1, 0) if placed.sideways else (1, 0, 0, 1)
                canvas.saveState()
                canvas.transform(*(part * size / em for part in turn), x + placed.x * size, y + placed.y * size)
                canvas.doForm(f"g{placed.glyph}")
                canvas.restoreState()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


class _PathPen(BasePen):
    def __init__(self, path: Any) -> None:
        super().__init__()
        self.path, self.drawn = path, False

    def _moveTo(self, point: tuple[float, float]) -> None:
        self.drawn = True
        self.path.moveTo(*point)

    def _lineTo(self, point: tuple[float, float]) -> None:
        self.path.lineTo(*point)

    def _curveToOne(self, *points: tuple[float, float]) -> None:
        self.path.curveTo(*points[0], *points[1], *points[2])

    def _closePath(self) -> None:
        self.path.close()
