"""The proof: a picture of the samples that were taken, and of a passage set in the font."""

import io
from collections.abc import Collection, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..characters.charsets import is_hanzi
from ..characters.lines import plain_lines
from ..characters.passage import PASSAGE
from ..glyphs.canvas import to_canvas
from ..glyphs.sample import COARSE, Sample, by_page, coarse_sources

WIDTH, MARGIN, TILE, GAP, LABEL = 1600, 40, 64, 12, 22
MOST_SHOWN = 400  # samples of each kind
INK, QUIET, DROPPED = (20, 20, 20), (100, 100, 100), (190, 40, 40)
SIZES = (14, 24, 48, 190)
LEAST_PASSAGE = 0.9  # share of the passage's characters that the font must have for it to be shown
TOO_COARSE = f"The scan is too coarse: its characters are under {COARSE} pixels high. Take a closer picture."


def draw_proof(font: bytes, chars: Collection[str], samples: Sequence[Sample]) -> bytes:
    """A PNG. `chars` are the characters that the font has."""
    sheet = _Sheet()
    used, dropped = [s for s in samples if s.used], [s for s in samples if not s.used]
    usual = {page[0].page: float(np.median([max(s.ink.shape) for s in page])) for page in by_page(samples)}
    if coarse_sources(samples):
        sheet.heading(TOO_COARSE, DROPPED)
    sheet.heading(f"Samples used: {len(used)}")
    sheet.samples(used, usual, TILE + LABEL + 2 * GAP, INK)
    if dropped:
        sheet.heading(f"Left out: {len(dropped)}")
        sheet.samples(dropped, usual, 380, DROPPED)
    passage = "".join(char for char in PASSAGE if char in chars or char == " ")
    if len(passage) < LEAST_PASSAGE * len(PASSAGE):
        passage = "".join(filter(is_hanzi, chars))[: len(PASSAGE)]
    sheet.heading("The font")
    for size in SIZES:
        shown = passage if size < 100 else passage.replace("：", "")[:16]
        sheet.paragraph(shown, ImageFont.truetype(io.BytesIO(font), size))
    return sheet.png()


class _Sheet:
    """Rows, stacked downward."""

    def __init__(self) -> None:
        self.rows: list[Image.Image] = []
        self.small = ImageFont.load_default(15)

    def heading(self, text: str, colour: tuple[int, ...] = QUIET) -> None:
        self._row(70).text((MARGIN, 56), text, colour, ImageFont.load_default(28), anchor="ls")

    def samples(self, samples: Sequence[Sample], usual: dict[str, float], pitch: int, colour: tuple[int, ...]) -> None:
        """`usual` is the size of a character on each page."""
        shown, per_row = samples[:MOST_SHOWN], (WIDTH - 2 * MARGIN) // pitch
        for start in range(0, len(shown), per_row):
            draw = self._row(TILE + GAP)
            for column, sample in enumerate(shown[start : start + per_row]):
                left, scale = MARGIN + column * pitch, min(0.8 / usual[sample.page], 1 / max(sample.ink.shape))
                draw.bitmap((left, GAP), Image.fromarray(to_canvas(sample.ink, scale, TILE)), colour)
                self._caption(draw, f"{sample.char} {sample.dropped or ''}", left + TILE + 2, GAP + TILE - LABEL)
        if len(samples) > len(shown):
            self.heading(f"... and {len(samples) - len(shown)} more")

    def paragraph(self, text: str, face: ImageFont.FreeTypeFont) -> None:
        lines = [""]
        for char in text:
            if face.getlength(lines[-1] + char) > WIDTH - 2 * MARGIN and char not in "，。：！”":
                lines.append("")
            lines[-1] += char
        for line in lines:
            self._row(round(1.3 * face.size)).text((MARGIN, face.size), line, INK, face, anchor="ls")
        self._row(GAP)

    def png(self) -> bytes:
        self._row(MARGIN)
        file = io.BytesIO()
        Image.fromarray(np.vstack([np.asarray(row) for row in self.rows])).save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _caption(self, draw: ImageDraw.ImageDraw, text: str, left: float, top: int) -> None:
        """Not in the new font, where a wrongly labelled sample would stand as its own label."""
        for char in text:
            if not char.isascii() and len(lines := plain_lines(char)):
                draw.bitmap((round(left), top), _label(lines), QUIET)
                left += LABEL
            else:
                plain = char if char.isascii() else f"{ord(char):X}"
                draw.text((left, top + 0.8 * LABEL), plain, QUIET, self.small, anchor="ls")
                left += self.small.getlength(plain)

    def _row(self, height: int) -> ImageDraw.ImageDraw:
        self.rows.append(Image.new("RGB", (WIDTH, height), "white"))
        return ImageDraw.Draw(self.rows[-1])


def _label(lines: np.ndarray, zoom: int = 4) -> Image.Image:
    tile = Image.new("L", (zoom * LABEL, zoom * LABEL))
    for line in (lines + 0.5) * zoom * LABEL:
        ImageDraw.Draw(tile).line(line.ravel().tolist(), 255, zoom + 1)
    return tile.reduce(zoom)
