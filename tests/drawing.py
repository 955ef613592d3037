"""Handwriting, pages and fonts whose truth is known, drawn from the skeletons."""

from datetime import UTC, datetime

import cv2
import numpy as np
import pypdfium2
import torch
import uharfbuzz
from fontTools.pens.boundsPen import BoundsPen
from PIL import Image, ImageDraw, ImageFont

from fontforge_ai.characters.lines import plain_lines
from fontforge_ai.characters.signs import MIDDLE
from fontforge_ai.font.assemble import assemble
from fontforge_ai.font.naming import Identity
from fontforge_ai.font.repertoire import Repertoire
from fontforge_ai.font.trace import trace
from fontforge_ai.glyphs.canvas import SIDE, crop, to_canvas
from fontforge_ai.glyphs.sample import Sample
from fontforge_ai.sheet import layout
from fontforge_ai.strokes.batch import Strokes
from fontforge_ai.strokes.fields import even_line

TEXT = "春眠不觉晓处闻啼鸟夜来风雨声花落知多少床前明月光疑是地上霜举"


def leaning(chars, lean=0.0, width=1.0):
    strokes = Strokes.standard(chars)
    return strokes.moved(strokes.points @ torch.tensor([[width, 0], [-lean, 1]]))


def inked(strokes, pen=2.4):
    """uint8 canvases."""
    return (255 * even_line(strokes.points, strokes.owner, torch.full((len(strokes),), pen), SIDE)).byte().numpy()


def written(chars, pen=2.4, **manner):
    return inked(leaning(chars, **manner), pen)


def samples_of(chars, canvases):
    return [Sample(char, crop(ink), f"{char}.png", "folder") for char, ink in zip(chars, canvases, strict=True)]


def save_singles(folder, chars, **manner):
    folder.mkdir(exist_ok=True)
    for char, canvas in zip(chars, written(chars, **manner), strict=True):
        Image.fromarray(255 - canvas).save(folder / f"{char}.png")
    return folder


def page_of(chars, per_line=10, pitch=112, vertical=False, pen=(30, 30, 40), rules=None):
    """An RGB page. `rules` is called with the page before the ink goes on."""
    lines, margin = -(-len(chars) // per_line), 140
    size = [lines * 140 + 2 * margin, per_line * pitch + 2 * margin]
    ink = np.zeros(size[::-1] if vertical else size, np.uint8)
    for index, canvas in enumerate(written(chars, lean=0.08)):
        line, column = divmod(index, per_line)
        along, across = margin + column * pitch, margin + line * 140
        top, left = (along, ink.shape[1] - across - SIDE) if vertical else (across, along)
        np.maximum(ink[top : top + SIDE, left : left + SIDE], canvas, out=ink[top : top + SIDE, left : left + SIDE])
    paper = np.full((*ink.shape, 3), (246, 242, 232), np.uint8)
    if rules:
        rules(paper)
    return (paper + (np.array(pen) - paper) * (ink[..., None] / 255)).astype(np.uint8)


def photographed(page, tilt=30, seed=0):
    """On a desk, in perspective, under uneven light."""
    rng, (height, width) = np.random.default_rng(seed), page.shape[:2]
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    view = cv2.getPerspectiveTransform(corners, np.float32(corners + 60 + rng.uniform(-tilt, tilt, (4, 2))))
    photo = cv2.warpPerspective(page, view, (width + 120, height + 120), borderValue=(105, 85, 70))
    light = cv2.resize(rng.uniform(0.55, 1, (3, 3)), photo.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    photo = cv2.GaussianBlur(photo * light[..., None], (0, 0), 0.7) + rng.normal(0, 3, photo.shape)
    return photo.clip(0, 255).astype(np.uint8)


def outlines_of(chars, broad=1, **manner):
    """`broad` widens the pen sideways, to this many pixels."""
    canvases = np.stack([cv2.dilate(canvas, np.ones((1, broad), np.uint8)) for canvas in written(chars, **manner)])
    return dict(zip(chars, trace(canvases / 255 - 0.5), strict=True))


def digits(lean, pen):
    lines = [torch.from_numpy(plain_lines(digit) @ [[1, 0], [-lean, 1]]).float() for digit in "0123456789"]
    ink = [even_line(line, torch.zeros(len(line), dtype=torch.long), torch.tensor([pen]), SIDE)[0] for line in lines]
    return dict(zip("0123456789", trace(torch.stack(ink).numpy() - 0.5), strict=True))


def font_of(outlines, name="Test", cubic=False):
    return assemble(Repertoire(outlines), Identity(name, datetime(2027, 1, 1, tzinfo=UTC)), cubic)


def rendered(font, char, size=200):
    """The glyph's cropped ink, as FreeType draws it."""
    tile = Image.new("L", (2 * size, 2 * size))
    ImageDraw.Draw(tile).text((size // 2, 3 * size // 2), char, 255, ImageFont.truetype(font, size), anchor="ls")
    return crop(np.asarray(tile))


def shaped(font, text, direction="ltr"):
    """Glyph numbers, as HarfBuzz chooses them."""
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.direction = direction
    uharfbuzz.shape(uharfbuzz.Font(uharfbuzz.Face(font.read_bytes())), buffer)
    return [info.codepoint for info in buffer.glyph_infos]


def box(font, char):
    """Left, bottom, right and top in a TTFont's units."""
    glyphs = font.getGlyphSet()
    glyphs[font.getBestCmap()[ord(char)]].draw(pen := BoundsPen(glyphs))
    return np.array(pen.bounds)


def overlap(first, second):
    """Intersection over union of two inks, each cropped and brought to one size."""
    a, b = (to_canvas(ink, 0.9 / max(ink.shape)) > 127 for ink in (crop(first), crop(second)))
    return (a & b).sum() / (a | b).sum()


def saved(picture, path, **options):
    Image.fromarray(picture).save(path, **options)
    return path


def used(samples):
    return "".join(sample.char for sample in samples if sample.used)


def filled_sheet(template, number=0, pen=(30, 40, 110), skip="", moved=None, density=8):
    """A page of a template, printed and filled in. `moved` gives some characters a size and a shift in millimetres."""
    with pypdfium2.PdfDocument(template.path) as document:
        page = np.array(document[number].render(density * 25.4 / 72).to_pil().convert("RGB"))
    origin = (np.array(page.shape[1::-1]) / density - (layout.WIDTH, layout.HEIGHT)) / 2
    for cell, char in enumerate(template.pages[number]):
        size, *shift = (moved or {}).get(char, (1, 0, 0))
        # Basic Latin stands on the ticks, and its baseline is MIDDLE below the em's centre.
        down = layout.BASELINE * layout.CELL_HEIGHT - 11 * MIDDLE[1] if char.isascii() else layout.CELL_HEIGHT / 2
        centre = origin + layout.cell_corner(cell) + (layout.CELL_WIDTH / 2, down) + shift
        lines = (plain_lines(char) * 11 * size + centre) * density * 8
        if char not in skip:
            cv2.polylines(page, list(lines.round().astype(np.int32)), False, pen, density // 2 - 1, cv2.LINE_AA, 3)
    return page
