import random

import pytest
import torch

from fontforge_ai.characters.charsets import load_charset
from fontforge_ai.hand.checking import corrected, wrong
from fontforge_ai.hand.script import Draft
from fontforge_ai.strokes.batch import Strokes
from pipelines.faults import with_fault
from tests.drawing import leaning

CHARS = "".join(random.Random(0).sample(load_charset(["gb2312"]), 200))


def test_sound_glyphs_pass(reader):
    assert not wrong(CHARS, leaning(CHARS, lean=0.2, width=0.9), reader).any()


@pytest.mark.parametrize(("fault", "share"), [("deleted", 0.97), ("displaced", 0.7), ("overlong", 0.6)])
def test_faults_are_caught(reader, fault, share):
    spoiled = with_fault(leaning(CHARS, lean=0.1), fault, torch.Generator().manual_seed(0))
    assert wrong(CHARS, spoiled, reader).float().mean() > share


def test_a_glyph_drawn_as_its_rival_is_drawn_again_and_counted(reader):
    asked, drawn = "土未己天人刀日干永", "士末巳夫入力曰千永"
    strokes, redrawn = corrected(asked, Draft(plain=Strokes.standard(asked), free=Strokes.standard(drawn)), reader)
    assert redrawn == asked[:-1]
    assert not wrong(asked, strokes, reader).any()


def test_the_skeleton_is_the_last_resort(reader):
    strokes, _ = corrected("土", Draft(plain=Strokes.standard("士"), free=Strokes.standard("士")), reader)
    assert torch.equal(strokes.points, Strokes.standard("土").points)
