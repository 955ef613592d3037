import io

import numpy as np
import pytest
from fontTools.pens.areaPen import AreaPen
from fontTools.ttLib import TTFont

from fontforge_ai.font.outline import CANVAS_UNITS
from fontforge_ai.font.trace import trace
from tests.drawing import font_of, outlines_of, overlap, rendered, written

RADIUS = np.hypot(*(np.mgrid[:128, :128] - 63.5))


def test_a_ring_keeps_its_area_and_runs_clockwise_with_its_counter_the_other_way():
    (outline,) = trace((10 - abs(RADIUS - 30))[None])
    glyphs = TTFont(io.BytesIO(font_of({"口": outline}))).getGlyphSet()
    glyphs["uni53E3"].draw(pen := AreaPen())
    assert len(outline.ends) == 2
    assert -pen.value == pytest.approx(np.pi * (40**2 - 20**2) * (CANVAS_UNITS / 128) ** 2, rel=0.01)


def test_specks_and_empty_fields_give_no_contours():
    speck = np.full((128, 128), -1.0)
    speck[5, 5] = 0.5
    assert [len(outline.ends) for outline in trace(np.stack([speck, 9 - RADIUS, -RADIUS]))] == [0, 1, 0]
    assert not len(trace(-RADIUS[None])[0].ends)


@pytest.mark.parametrize("char", "永囊一")
def test_freetype_draws_what_was_traced(char):
    glyph = rendered(io.BytesIO(font_of(outlines_of(char, pen=3.0))), char, 600)
    assert overlap(glyph, written(char, pen=3.0)[0]) > 0.85
