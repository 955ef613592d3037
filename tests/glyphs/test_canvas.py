import pytest

from fontforge_ai.glyphs.canvas import SIDE, canvas_scales, crop, pen_radius
from tests.drawing import written


@pytest.mark.parametrize("radius", [1.5, 2.5, 4.0])
def test_pen_radius(radius):
    assert pen_radius(written("川", pen=radius)[0]) == pytest.approx(radius, rel=0.1)


def test_a_small_character_stays_small_even_alone():
    mouth, country = map(crop, written("口國"))
    assert max(mouth.shape) < 0.85 * max(country.shape)
    for char, ink in ("口", mouth), ("國", country):
        assert canvas_scales(char, [ink])[0] * SIDE == pytest.approx(1, abs=0.1)
