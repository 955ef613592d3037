import io
import plistlib
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from fontTools.pens.recordingPen import RecordingPointPen
from fontTools.ttLib import TTFont
from fontTools.ufoLib import UFOReader

import fontforge_ai
from fontforge_ai.font.formats import Destination
from fontforge_ai.glyphs.canvas import pen_radius
from tests.drawing import box, overlap, rendered, shaped


def problems(path, tmp_path):
    (charset := tmp_path / "chars.txt").write_text("你好", encoding="utf-8")
    result = fontforge_ai.validate(path, [charset])
    return {check.name for check in result.checks if not check.passed} | set(result.coverage.missing)


@pytest.mark.parametrize("file", ["font.OTF", "font.woff2"])
def test_each_format_is_sound_and_draws_the_same(make, small_font, tmp_path, file):
    path = make(file).path
    assert problems(path, tmp_path) == {"seen as Chinese"}
    assert ("CFF " in TTFont(path), TTFont(path).flavor) == ((True, None) if "OTF" in file else (False, "woff2"))
    for char in "谢春g，":
        assert overlap(rendered(path, char, 1000), rendered(small_font, char, 1000)) > 0.9
        assert box(TTFont(path), char) == pytest.approx(box(TTFont(small_font), char), abs=3)


def test_the_recorded_extremes_are_those_that_fonttools_finds(small_font):
    ours, font = TTFont(small_font), TTFont(small_font)
    font.ensureDecompiled()
    font.save(again := io.BytesIO())
    for tag in "hhea", "maxp", "hmtx", "vmtx":
        assert TTFont(again).reader[tag] == ours.reader[tag]
    assert [getattr(font["head"], side) - getattr(ours["head"], side) for side in ("xMin", "yMax")] == [0, 0]


def test_another_tool_can_make_a_woff2_of_it(small_font):
    font = TTFont(small_font)
    font.flavor = "woff2"
    font.save(packed := io.BytesIO())
    assert np.array_equal(rendered(io.BytesIO(packed.getvalue()), "谢"), rendered(small_font, "谢"))


def test_fontbakery_finds_no_failure(make):
    for file in "font.ttf", "font.otf":
        command = [sys.executable, "-m", "fontbakery", "check-opentype", "--skip-network", "-n", "-C", "-l", "FAIL"]
        result = subprocess.run([*command, *make(file, bold=True, variants=2).paths], capture_output=True, text=True)
        assert result.returncode == 0, result.stdout


def test_a_ufo_has_cubic_outlines_and_marks_what_was_generated(make):
    with UFOReader(path := make("font.ufo", name="我的字").path) as ufo:
        ufo.readInfo(info := SimpleNamespace())
        glyphs = {name: SimpleNamespace(lib={}, pen=RecordingPointPen()) for name in ("uni6625", "uni4F60")}
        for name, glyph in glyphs.items():
            ufo.getGlyphSet().readGlyph(name, glyph, glyph.pen)
        assert "feature vert" in ufo.readFeatures()
    assert [bool(glyph.lib) for glyph in glyphs.values()] == [False, True]
    assert {call[1][1] for call in glyphs["uni4F60"].pen.value if call[0] == "addPoint"} == {"curve", None}
    assert "我的字" in [record["string"] for record in info.openTypeNameRecords]
    with pytest.raises(fontforge_ai.InputError, match="your edits"):
        Destination(path).check(None, [])


def test_a_profile_holds_a_style_linked_pair(make):
    made = make("font.mobileconfig", bold=True, name="<Mine> & 我")
    profile = plistlib.loads(made.path.read_bytes())
    assert (profile["PayloadType"], profile["PayloadDisplayName"]) == ("Configuration", "<Mine> & 我")
    assert [payload["PayloadType"] for payload in profile["PayloadContent"]] == ["com.apple.font"] * 2
    files = [payload["Font"] for payload in profile["PayloadContent"]]
    regular, bold = (TTFont(io.BytesIO(file)) for file in files)
    assert regular["name"].getDebugName(1) == bold["name"].getDebugName(1)
    assert (bold["name"].getDebugName(2), bold["head"].macStyle, bold["OS/2"].usWeightClass) == ("Bold", 1, 700)
    for char in "春你a":
        thin, thick = (pen_radius(rendered(io.BytesIO(file), char)) for file in files)
        assert thick > 1.25 * thin


def test_variants_take_turns_and_the_writers_own_come_first(make):
    path = make(variants=3).path
    font = TTFont(path)
    for text in "谢谢", "天天", "你好好", "春春春":
        glyphs = [font["glyf"][font.getGlyphName(number)] for number in shaped(path, text)]
        assert len({glyph.coordinates.array.tobytes() for glyph in glyphs}) == len(text)
    widths = sorted(glyph.xMax - glyph.xMin for glyph in glyphs)
    assert widths[0] < 0.87 * widths[2]  # the narrow sample, which no jostling could give


def test_vertical_text_takes_other_punctuation(small_font):
    font = TTFont(small_font)
    across, down = (shaped(small_font, "好，（“", direction) for direction in ("ltr", "ttb"))
    assert [a == b for a, b in zip(across, down, strict=True)] == [True, False, False, False]
    comma, bracket = (font["glyf"][font.getGlyphName(number)] for number in down[1:3])
    assert min(comma.xMin, comma.yMin) > 500
    assert bracket.xMax - bracket.xMin > 2 * (bracket.yMax - bracket.yMin)


def test_spacing_sets_the_size_of_hanzi_and_not_their_advance(make, small_font):
    loose, usual = TTFont(make(spacing=2).path), TTFont(small_font)
    assert np.ptp(box(loose, "谢")[::2]) == pytest.approx(0.75 * np.ptp(box(usual, "谢")[::2]), abs=3)
    assert loose["hmtx"]["uni8C22"][0] == 1000


def test_the_author_is_recorded_and_characters_beyond_the_bmp_are_mapped(small_font):
    font = TTFont(small_font)
    assert font["name"].getDebugName(9) == "王小明"
    assert "王小明" in font["name"].getDebugName(0)
    assert ord("𬍛") in font["cmap"].getcmap(3, 10).cmap


def test_potrace_draws_the_same_glyphs(make, small_font, tmp_path):
    pytest.importorskip("potrace")
    path = make(tracer="potrace").path
    assert problems(path, tmp_path) == {"seen as Chinese"}
    assert overlap(rendered(path, "谢"), rendered(small_font, "谢")) > 0.85


def test_without_potrace_the_message_says_what_to_install(make, monkeypatch):
    monkeypatch.setitem(sys.modules, "potrace", None)
    with pytest.raises(fontforge_ai.InputError, match="libpotrace-dev"):
        make(tracer="potrace")
