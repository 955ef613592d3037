"""The `template` job: the sheet as a PDF."""

import io
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import zxingcpp
from reportlab.lib import pagesizes
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

from ..characters.charsets import is_hanzi
from ..characters.lines import plain_lines
from ..errors import InputError
from ..files import check_writable, write_bytes
from . import layout
from .choice import SIGNS, covering_characters

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
ONE_PAGE = layout.CELLS - len(SIGNS)
MOST_CHARACTERS = 3000
RULE_GREY, PROMPT_GREY = 0.72, 0.15
INSTRUCTIONS = (
    "Write each character in the box below it, as you always write, with one dark pen.",
    "Letters and digits stand on the small ticks. Leave any box empty if you like.",
    "Photograph or scan the page flat, with all four corner marks in the picture.",
)
CHINESE_INSTRUCTIONS = ("请用平时的笔迹，把字写在下面的格子里。", "拍照时把纸放平，四个角的标记都要拍到。")


@dataclass(frozen=True)
class Template:
    path: Path
    pages: list[str]  # the characters that each asks for


def template(
    output: str | Path = "sheet.pdf", *, count: int | None = None, text: str | None = None, paper: str = "a4"
) -> Template:
    """Write a sheet that asks for the hanzi of `text`, then others up to `count`, then letters and punctuation."""
    path, given = Path(output), "".join(dict.fromkeys(filter(is_hanzi, unicodedata.normalize("NFC", text or ""))))
    count = ONE_PAGE if count is None else count
    if path.suffix.lower() != ".pdf":
        raise InputError(f"Cannot write {path}: the sheet's file name must end in .pdf.")
    if text is not None and not given:
        raise InputError("The text has no Chinese characters. Letters and digits are on every sheet.")
    if count < 1 or max(count, len(given)) > MOST_CHARACTERS:
        raise InputError(f"A sheet asks for 1 to {MOST_CHARACTERS:,} characters.")
    if paper.lower() not in PAPERS:
        raise InputError(f"The paper must be one of {', '.join(PAPERS)}.")
    check_writable(path)
    chars = given + covering_characters(count - len(given), given) + SIGNS
    pages = [chars[start : start + layout.CELLS] for start in range(0, len(chars), layout.CELLS)]
    write_bytes(path, _pdf(pages, PAPERS[paper.lower()]))
    return Template(path, pages)


def _pdf(pages: list[str], paper: tuple[float, float]) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, paper, bottomup=False, invariant=True)
    canvas.setTitle("fontforge-ai handwriting sheet")
    for number, chars in enumerate(pages, 1):
        canvas.translate((paper[0] - layout.WIDTH * mm) / 2, (paper[1] - layout.HEIGHT * mm) / 2)
        canvas.scale(mm, mm)
        _draw_codes(canvas, chars)
        _draw_heading(canvas, f"fontforge-ai handwriting sheet, page {number} of {len(pages)}")
        _draw_cells(canvas, chars)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw_codes(canvas: Canvas, chars: str) -> None:
    markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000)
    for number, corner in layout.MARKERS.items():
        _draw_modules(canvas, markers.generateImageMarker(number, 7), corner, layout.MARKER_SIDE)
    code = zxingcpp.create_barcode(layout.PageCode(chars).encoded(), zxingcpp.BarcodeFormat.QRCode, ec_level="L")
    _draw_modules(canvas, np.asarray(code.to_image(add_quiet_zones=False)), layout.CODE_CORNER, layout.CODE_SIDE)


def _draw_modules(canvas: Canvas, picture: np.ndarray, corner: tuple[float, float], side: float) -> None:
    module, path = side / len(picture), canvas.beginPath()  # one path, so that no seams show between modules
    for row, column in np.argwhere(picture == 0).tolist():
        path.rect(corner[0] + column * module, corner[1] + row * module, module, module)
    canvas.drawPath(path, stroke=0, fill=1)


def _draw_heading(canvas: Canvas, title: str) -> None:
    canvas.setFont("Helvetica-Bold", 4)
    canvas.drawString(layout.MARKER_SIDE + 5, 6.5, title)
    canvas.setFont("Helvetica", 3)
    for row, line in enumerate(INSTRUCTIONS):
        canvas.drawString(0, 17.5 + 4.2 * row, line)
    for row, line in enumerate(CHINESE_INSTRUCTIONS):
        for column, char in enumerate(line):
            _draw_character(canvas, char, np.array([2 + 4.2 * column, 31 + 5 * row]), 4)


def _draw_cells(canvas: Canvas, chars: str) -> None:
    for number, char in enumerate(chars):
        left, top = layout.cell_corner(number)
        canvas.setStrokeGray(RULE_GREY)
        canvas.setLineWidth(0.15)
        canvas.rect(left, top - layout.PROMPT_HEIGHT, layout.CELL_WIDTH, layout.PROMPT_HEIGHT + layout.CELL_HEIGHT)
        canvas.line(left, top, left + layout.CELL_WIDTH, top)
        if char.isascii():
            base = top + layout.BASELINE * layout.CELL_HEIGHT
            for start in left, left + layout.CELL_WIDTH - layout.TICK:
                canvas.line(start, base, start + layout.TICK, base)
        _draw_character(canvas, char, layout.prompt_centre(number), layout.PROMPT_SIZE)


def _draw_character(canvas: Canvas, char: str, centre: np.ndarray, size: float) -> None:
    lines = plain_lines(char) * size + centre
    if not len(lines):  # left to the PDF viewer's own Chinese font
        pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
        canvas.setFont("STSong-Light", size)
        canvas.drawCentredString(centre[0], centre[1] + 0.38 * size, char)
        canvas.setFont("Helvetica", 0.7 * size)
        canvas.drawString(centre[0] + size, centre[1] + 0.25 * size, f"U+{ord(char):04X}")
    canvas.setStrokeGray(PROMPT_GREY)
    canvas.setLineWidth(size / (18 if is_hanzi(char) else 11))
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    for first, *rest in lines.round(2).tolist():
        path = canvas.beginPath()
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
        canvas.drawPath(path)
