import string

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import fontforge_ai
from fontforge_ai.characters.signs import KANA, PINYIN
from fontforge_ai.glyphs.canvas import pen_radius
from tests.drawing import box, overlap, rendered, save_singles


@pytest.fixture(scope="module")
def font(small_font):
    return TTFont(small_font)


def test_everything_people_type_is_drawn_in_the_hands_pen(font, small_font):
    chars = string.printable[:94] + "ＡＺ０～，。《》【】￥℃×÷°·①⑩" + PINYIN + KANA
    assert set(map(ord, chars)) <= font.getBestCmap().keys()
    radii = [pen_radius(rendered(small_font, char)) for char in "你aK7あ"]
    assert radii[1:] == pytest.approx([radii[0]] * 4, rel=0.25)


def test_letters_stand_on_the_baseline_lean_with_the_hand_and_are_spaced_by_their_ink(font, small_font):
    assert np.abs([box(font, char)[1] for char in "acemnoxzEH17"]).max() < 55
    assert box(font, "p")[1] < -100
    upright = rendered(small_font, "|") > 127
    assert np.flatnonzero(upright[8]).mean() > np.flatnonzero(upright[-8]).mean() + 5
    advances = [font["hmtx"][char][0] for char in "iam"]
    assert 1.5 * advances[0] < advances[1] < advances[2] / 1.2


def test_tone_marks_stand_above_their_letters(font):
    assert box(font, "a")[3] + 60 < box(font, "ǎ")[3]
    assert box(font, "u")[3] + 60 < box(font, "ü")[3] < box(font, "ǚ")[3] - 60
    assert font["glyf"]["imacron"].numberOfContours == 2  # ī has lost its dot


def test_dashes_and_ellipses_join_up(font):
    assert box(font, "—")[0] < 0 < 1000 < box(font, "—")[2]
    assert box(font, "…")[[0, 2]] == pytest.approx([140, 860], abs=25)


def test_a_traditional_hand_with_a_letter_of_its_own(tmp_path):
    folder = save_singles(tmp_path / "hand", "國說們這來")
    square = np.full((90, 90), 255, np.uint8)
    square[15:75, 15:75], square[22:68, 22:68] = 0, 255
    Image.fromarray(square).save(folder / "U+006F.png")
    (charset := tmp_path / "chars.txt").write_text("學", encoding="utf-8")
    path = fontforge_ai.make_font([folder], tmp_path / "font.ttf", charsets=[charset], name="我的字").path
    font = TTFont(path)
    assert (font["meta"].data["dlng"], font["OS/2"].ulCodePageRange1 >> 20 & 1) == ("Hant", 1)
    assert str(font["name"].getName(1, 3, 1, 0x404)) == "我的字"
    assert box(font, "。").reshape(2, 2).mean(0) == pytest.approx([500, 380], abs=10)
    own = rendered(path, "o")
    assert min(own[3, 3], own[-4, -4]) > 127  # a round o has no ink in its corners
    assert overlap(rendered(path, "ｏ"), own) > 0.85
    assert overlap(rendered(path, "ō")[-len(own) :], own) > 0.8
    assert abs(box(font, "o")[1]) < 40
