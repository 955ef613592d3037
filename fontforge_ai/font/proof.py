"""The proof: a picture of the samples that were taken, and of a passage set in the font."""

import io
from collections.abc import Callable, Collection, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..glyphs.canvas import to_canvas
from ..glyphs.sample import Sample

WIDTH, MARGIN, TILE, GAP = 1600, 40, 64, 12
MOST_SHOWN = 400  # samples of each kind
INK, QUIET, DROPPED = (20, 20, 20), (110, 110, 110), (190, 40, 40)
PASSAGE = (
    "亲爱的朋友：见字如面。昨夜下了一场春雨，今早推开窗，满院都是桂花和泥土的香气。"
    "我想起你说过：“写字要慢，做人要真。”愿你平安喜乐，万事顺遂！2027年1月2日 Hello, world."
)
SIZES = (24, 48, 190)
LEAST_PASSAGE = 0.9  # share of the passage's characters that the font must have for it to be shown


def draw_proof(font: bytes, chars: Collection[str], samples: Sequence[Sample]) -> bytes:
    """A PNG. `chars` are the characters that the font has."""
    sheet = _Sheet(lambda size: ImageFont.truetype(io.BytesIO(font), size))
    used, dropped = [s for s in samples if s.used], [s for s in samples if not s.used]
    sheet.heading(f"Samples used: {len(used)}")
    sheet.samples(used, lambda sample: "", TILE + GAP, INK)
    if dropped:
        sheet.heading(f"Left out: {len(dropped)}")
        sheet.samples(dropped, lambda sample: f"{sample.char}: {sample.dropped}", 380, DROPPED)
    passage = "".join(char for char in PASSAGE if char in chars or char == " ")
    if len(passage) < LEAST_PASSAGE * len(PASSAGE):
        passage = "".join(char for char in chars if char >= "㐀" and char.isalpha())[: len(PASSAGE)]
    sheet.heading("The font")
    for size in SIZES:
        sheet.paragraph(passage if size < 100 else passage.replace("：", "")[:16], size)
    return sheet.png()


class _Sheet:
    """Rows, stacked downward."""

    def __init__(self, face: Callable[[int], ImageFont.FreeTypeFont]) -> None:
        self.face = face
        self.rows: list[Image.Image] = []

    def heading(self, text: str) -> None:
        self._row(70).text((MARGIN, 56), text, QUIET, self.face(32), anchor="ls")

    def samples(
        self, samples: Sequence[Sample], caption: Callable[[Sample], str], pitch: int, colour: tuple[int, ...]
    ) -> None:
        shown, per_row, small = samples[:MOST_SHOWN], (WIDTH - 2 * MARGIN) // pitch, self.face(18)
        usual = np.median([max(sample.ink.shape) for sample in shown])
        for start in range(0, len(shown), per_row):
            draw = self._row(TILE + GAP)
            for column, sample in enumerate(shown[start : start + per_row]):
                left, scale = MARGIN + column * pitch, min(0.8 / usual, 1 / max(sample.ink.shape))
                draw.bitmap((left, GAP), Image.fromarray(to_canvas(sample.ink, scale, TILE)), colour)
                draw.text((left + TILE + 4, GAP + TILE // 2), caption(sample), QUIET, small, anchor="lm")
        if len(samples) > len(shown):
            self.paragraph(f"... and {len(samples) - len(shown)} more", 24)

    def paragraph(self, text: str, size: int) -> None:
        face, lines = self.face(size), [""]
        for char in text:
            if face.getlength(lines[-1] + char) > WIDTH - 2 * MARGIN and char not in "，。：！”":
                lines.append("")
            lines[-1] += char
        for line in lines:
            self._row(round(1.3 * size)).text((MARGIN, size), line, INK, face, anchor="ls")
        self._row(GAP)

    def png(self) -> bytes:
        self._row(MARGIN)
        file = io.BytesIO()
        Image.fromarray(np.vstack([np.asarray(row) for row in self.rows])).save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _row(self, height: int) -> ImageDraw.ImageDraw:
        self.rows.append(Image.new("RGB", (WIDTH, height), "white"))
        return ImageDraw.Draw(self.rows[-1])
