import torch

from fontforge_ai.glyphs.canvas import SIDE
from fontforge_ai.strokes.batch import Strokes
from fontforge_ai.strokes.fit import fit_strokes
from fontforge_ai.strokes.restyle import restyle
from tests.drawing import TEXT, inked, written


def test_the_fit_recovers_the_strokes_of_an_invented_hand():
    torch.manual_seed(0)
    standard = Strokes.standard(TEXT)
    truth = restyle(standard, torch.arange(len(TEXT)))
    before, after = (
        (strokes.points - truth.points).norm(dim=2).mean() * SIDE
        for strokes in (standard, fit_strokes(inked(truth), standard).strokes)
    )
    assert after < 1.5
    assert after < before / 3


def test_the_wrong_character_fits_badly():
    right, wrong = fit_strokes(written("川园"), Strokes.standard("川川")).glyph_error
    assert wrong > 5 * right
