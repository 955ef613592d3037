import io
from datetime import UTC, datetime

import pytest
from fontTools.ttLib import TTFont

from fontforge_ai.errors import InputError
from fontforge_ai.font.naming import Identity, checked_name, default_name
from tests.drawing import font_of, outlines_of


def test_the_fields_that_word_and_windows_depend_on():
    font = TTFont(io.BytesIO(font_of(outlines_of("永"))))
    os2, hhea = font["OS/2"], font["hhea"]
    assert os2.ulCodePageRange1 == 1 | 1 << 18
    assert os2.fsType == 0
    assert (os2.sTypoAscender, os2.sTypoDescender, os2.sTypoLineGap) == (hhea.ascent, hhea.descent, 0) == (880, -120, 0)
    assert not font["post"].isFixedPitch
    assert {0x20, 0xA0, 0x3000} < set(font.getBestCmap())
    assert font["glyf"][".notdef"].numberOfContours
    assert "Arphic Public License" in font["name"].getDebugName(13)


def test_a_chinese_name_has_an_ascii_twin():
    names = TTFont(io.BytesIO(font_of(outlines_of("永"), "我的(字)"))).get("name")
    assert names.getName(1, 3, 1, 0x804).toUnicode() == "我的(字)"
    assert names.getName(1, 3, 1, 0x409).toUnicode().isascii()
    assert names.getDebugName(6).replace("-", "").isalnum()


def test_a_later_build_has_a_higher_version_and_another_hand_another_name():
    earlier, later = (Identity("Test", datetime(2027, 1, 1, 0, minute, tzinfo=UTC)) for minute in (0, 1))
    assert later.version > earlier.version
    assert default_name(b"one hand") != default_name(b"another")


@pytest.mark.parametrize("name", ["", " ", "x" * 24, "bell\a"])
def test_a_name_that_systems_refuse_is_refused_first(name):
    with pytest.raises(InputError, match="name"):
        checked_name(name)


def test_a_scattered_charset_too_big_for_format_4_is_whole_in_format_12():
    outline, chars = outlines_of("一")["一"], [chr(code) for code in range(0x4E00, 0xA000, 2)]
    cmap = TTFont(io.BytesIO(font_of(dict.fromkeys(chars, outline))))["cmap"]
    assert set(map(ord, chars)) <= cmap.getcmap(3, 10).cmap.keys()
    assert 0x20 in cmap.getcmap(3, 1).cmap
