"""What must hold for any input, tried on seeded random ones."""

import io
import random

import cv2
import numpy as np
import ots
import pathops
import pytest
import torch
from fontTools.pens.areaPen import AreaPen
from fontTools.ttLib import TTFont

from fontforge_ai.characters.charsets import load_charset
from fontforge_ai.characters.skeletons import readable
from fontforge_ai.font.outline import CANVAS_UNITS, Outline
from fontforge_ai.font.trace import trace
from fontforge_ai.scan.alignment import align
from fontforge_ai.scan.ocr import Line, Reading
from fontforge_ai.scan.page import ReadLine
from fontforge_ai.strokes.batch import Strokes
from fontforge_ai.strokes.fit import fit_strokes
from tests.drawing import font_of, inked

pytestmark = pytest.mark.parametrize("seed", range(8))


def random_fields(rng, count):
    """From fine mazes to a few blobs, nearly empty to nearly full, and running off the edges."""
    smooth = [cv2.GaussianBlur(rng.normal(size=(128, 128)), (0, 0), rng.uniform(1.5, 12)) for _ in range(count)]
    return np.stack([np.clip(8 * (field / field.std() + rng.uniform(-1.5, 1.5)), -1, 1) for field in smooth])


def signed_area(drawable):
    drawable.draw(pen := AreaPen())
    return pen.value


@pytest.mark.parametrize("cubic", [False, True])
def test_any_field_gives_rightly_wound_outlines_of_its_own_area(seed, cubic):
    fields = random_fields(np.random.default_rng(seed), 6)
    glyphs = TTFont(
        io.BytesIO(font_of(dict(zip("一二三四五六", trace(fields), strict=True)), cubic=cubic))
    ).getGlyphSet()
    for char, field in zip("一二三四五六", fields, strict=True):
        (glyph := glyphs[f"uni{ord(char):04X}"]).draw((path := pathops.Path()).getPen())
        area, pixel = signed_area(glyph) * (1 if cubic else -1), (CANVAS_UNITS / 128) ** 2
        edge = sum(np.count_nonzero(np.diff(np.pad(field > 0, 1), axis=axis)) for axis in (0, 1))
        assert area / pixel == pytest.approx((field > 0).sum(), abs=0.15 * edge)  # in pixels, along the whole edge
        assert abs(signed_area(pathops.simplify(path))) == pytest.approx(area, rel=0.002)


def test_any_outlines_at_any_code_points_survive_assembly(seed, tmp_path):
    rng, outlines = np.random.default_rng(seed), {}
    for code in rng.choice([*range(0x21, 0x7F), *range(0x4E00, 0x4F00), *range(0x20000, 0x20040)], 60, replace=False):
        corners = rng.choice([-700, -256, -255, 0, 1, 107, 108, 255, 256, 1400], (rng.integers(3, 40), 2))
        outlines[chr(code)] = Outline.polygon(corners).shifted((0, 0), int(rng.integers(3000)))
    for cubic in True, False:
        (tmp_path / "font").write_bytes(font_of(outlines, cubic=cubic))
        assert ots.sanitize(str(tmp_path / "font"), str(tmp_path / "clean"), capture_output=True).returncode == 0
    font = TTFont(tmp_path / "font")
    for char, outline in outlines.items():
        name = font.getBestCmap()[ord(char)]
        assert np.array_equal(list(font["glyf"][name].coordinates), np.rint(outline.points))
        assert font["hmtx"][name][0] == outline.advance


def test_the_fit_finds_any_character_under_any_mild_slant(seed):
    rng, standard = np.random.default_rng(seed), Strokes.standard("".join(random.Random(seed).sample(readable(), 12)))
    truth = standard.moved(standard.points @ torch.from_numpy(np.eye(2) + rng.uniform(-0.12, 0.12, (2, 2))).float())
    fit = fit_strokes(inked(truth := truth.centred(0.88), rng.uniform(1.2, 2.4)), standard)
    assert (truth.total((fit.strokes.points - truth.points).norm(dim=2).mean(1)) / truth.counts).max() < 0.03


def test_the_fit_of_any_ink_is_finite_and_owns_up_to_its_error(seed):
    blobs = 255 * (random_fields(np.random.default_rng(seed), 3) > 0).astype(np.uint8)
    blobs[0], blobs[:, 64, 64] = 0, 255
    fit = fit_strokes(blobs, Strokes.standard("囊一永"))
    assert fit.strokes.points.isfinite().all()
    assert fit.glyph_error[1] > 0.02


def test_slips_in_the_text_never_shift_the_labels_around_them(seed):
    rng = random.Random(seed)
    *page, stranger = rng.sample(load_charset(["common-3000"]), 61)
    lines = [
        ReadLine(
            Line(np.array([500, 150.0 * row]), np.array([1.0, 0]), 1000, 100),
            [Reading(char, 0.9, 100 * (column - 4.5)) for column, char in enumerate(page[10 * row : 10 * row + 10])],
        )
        for row in range(6)
    ]
    skipped, added = rng.randrange(25), rng.randrange(30, 60)
    typed = [
        stranger * (i == added) + char * (i != skipped) + rng.choice(["", "", "，", "\r\n"])
        for i, char in enumerate(page)
    ]
    alignment = align(lines, "".join(typed))
    assert [alignment.typed(divmod(i, 10)) for i in range(60)] == [
        c if i != skipped else None for i, c in enumerate(page)
    ]
