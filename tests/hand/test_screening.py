import cv2
import numpy as np
import pytest

from fontforge_ai.font.trace import trace
from fontforge_ai.glyphs.canvas import SIDE, crop, pen_radius
from fontforge_ai.glyphs.sample import Frame, Sample
from fontforge_ai.hand.learning import learn_hand
from fontforge_ai.hand.options import Options
from fontforge_ai.hand.screening import screen
from fontforge_ai.hand.written import is_coarse, reinked, written_field
from tests.drawing import TEXT, overlap, samples_of, save_singles, used, written


def test_a_mislabelled_and_a_smudged_sample_are_dropped(read, tmp_path):
    folder = save_singles(tmp_path / "singles", TEXT)
    (folder / "春.png").rename(folder / "猫.png")
    smudged = cv2.circle(255 - written("夜")[0], (70, 70), 17, 0, -1)
    (folder / "夜.png").write_bytes(cv2.imencode(".png", smudged)[1].tobytes())
    screened = screen(read(folder))
    assert {sample.char for sample in screened.samples if not sample.used} == set("猫夜")
    assert set(screened.specimens.chars) == set(screened.best) == set(TEXT) - set("春夜")


def test_the_best_sample_is_the_glyph_and_all_inform_the_style():
    flawed, sound = cv2.line(written("永")[0], (100, 20), (112, 28), 255, 4), written("永")[0]
    samples = samples_of("永永永", [flawed, sound, flawed])
    screened = screen(samples)
    assert screened.best["永"] is samples[1]
    assert used(screened.samples) == screened.specimens.chars == "永永永"


@pytest.mark.parametrize(("pen", "scale"), [(1.3, 1), (3.8, 1), (2.6, 0.3)], ids=["finer", "bolder", "coarse"])
def test_written_glyphs_are_brought_to_the_hands_pen(pen, scale):
    ink = crop(cv2.resize(written("永", pen=pen)[0], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    field = written_field(Sample("永", ink, "", ""), Frame(0.75), 2.4)
    assert pen_radius((2 * field + 0.5).clip(0, 1) * 255) * SIDE / len(field) == pytest.approx(2.4, rel=0.15)
    assert cv2.connectedComponents((field > 0).view(np.uint8))[0] - 1 <= 4


def test_a_coarse_sample_is_reinked_from_its_strokes(reader):
    jagged = [255 * (cv2.resize(ink, None, fx=0.4, fy=0.4) > 127).astype(np.uint8) for ink in written(TEXT)]
    screened = screen(samples_of(TEXT, jagged))
    hand, sample = learn_hand(reader, screened.specimens, Options()), screened.best["明"]
    assert is_coarse(screened, sample)
    (afresh,) = reinked(hand, screened, [sample]).fields
    traced = written_field(sample, screened.frames[sample], hand.nib.radius)
    wobbles = [len(trace(field[None])[0].points) for field in (afresh, traced)]  # every bend takes points
    assert wobbles[0] < 0.85 * wobbles[1]
    assert overlap((afresh > 0) * np.uint8(255), written("明")[0]) > 0.5
