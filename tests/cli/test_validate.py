import json

import pytest
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.reverseContourPen import ReverseContourPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

import fontforge_ai
from fontforge_ai.checks.checklist import ADVISED
from fontforge_ai.font.outline import Outline
from tests.drawing import TEXT, font_of, outlines_of


@pytest.fixture
def check(tmp_path, run):
    def check(outlines, chars):
        (path := tmp_path / "font.ttf").write_bytes(font_of(outlines))
        (tmp_path / "chars.txt").write_text(chars, encoding="utf-8")
        result = run("validate", path, "--charset", tmp_path / "chars.txt", "--json")
        return result.exit_code, json.loads(result.stdout)

    return check


def test_a_sound_font_passes(check):
    status, report = check(outlines_of("永和"), "永和\n")
    assert (status, report["passed"], report["coverage"]["covered"]) == (0, True, 2)


def test_absent_blank_and_placeholder_glyphs_are_missing(check):
    outlines = outlines_of("永") | {"和": Outline.blank()} | dict.fromkeys("岁在癸丑暮春", outlines_of("口")["口"])
    status, report = check(outlines, "永和九岁")
    assert status == 1
    assert report["coverage"] == {"wanted": 4, "covered": 1, "unmapped": "九", "blank": "和", "placeholder": "岁"}


def unmap(font, char):
    for table in font["cmap"].tables:
        table.cmap.pop(ord(char), None)


def redraw(font, chars, change):
    for name in (font.getBestCmap()[ord(char)] for char in chars):
        font.getGlyphSet()[name].draw(recorded := RecordingPen())
        change(recorded, pen := TTGlyphPen(None))
        font["glyf"][name] = pen.glyph()
        font["hmtx"][name] = font["hmtx"][name][0], int(min(x for x, _ in font["glyf"][name].coordinates))


def moved(*matrix):
    return lambda glyph, pen: glyph.replay(TransformPen(pen, matrix))


def doubled(*matrix):
    return lambda glyph, pen: (glyph.replay(pen), moved(*matrix)(glyph, pen))


SPOILERS = [
    ("sanitizer", lambda font: setattr(font["head"], "magicNumber", 0)),
    ("tables", lambda font: font.__delitem__("OS/2")),
    ("names", lambda font: font["name"].removeNames(nameID=4)),
    ("code pages", lambda font: setattr(font["OS/2"], "ulCodePageRange1", 1)),
    ("embedding", lambda font: setattr(font["OS/2"], "fsType", 2)),
    ("clipping", lambda font: setattr(font["OS/2"], "usWinAscent", 300)),
    ("character map", lambda font: font["cmap"].tables.remove(font["cmap"].getcmap(3, 10))),
    ("space", lambda font: unmap(font, " ")),
    ("menu names", lambda font: font["name"].setName("我", 1, 3, 1, 0x409)),
    ("licence", lambda font: font["name"].removeNames(nameID=13)),
    ("identity", lambda font: setattr(font["head"], "fontRevision", 0.5)),
    ("every code page", lambda font: setattr(font["OS/2"], "ulCodePageRange1", 1 << 18)),
    ("free embedding", lambda font: setattr(font["OS/2"], "fsType", 4)),
    ("line metrics", lambda font: setattr(font["hhea"], "lineGap", 90)),
    ("pitch", lambda font: setattr(font["post"], "isFixedPitch", 1)),
    ("vertical text", lambda font: font.__delitem__("GSUB")),
    ("meta and gasp", lambda font: font.__delitem__("gasp")),
    ("always present", lambda font: unmap(font, "ˇ")),
    ("size", lambda font: redraw(font, TEXT, moved(0.7, 0, 0, 0.7, 150, 110))),
    ("advances", lambda font: font["hmtx"].__setitem__("uni4F60", (900, 0))),
    ("punctuation", lambda font: redraw(font, "，", moved(1, 0, 0, 1, 250, 300))),
    ("punctuation", lambda font: redraw(font, "—", moved(0.8, 0, 0, 1, 100, 0))),
    ("outlines", lambda font: redraw(font, "你", lambda glyph, pen: glyph.replay(ReverseContourPen(pen)))),
    ("outlines", lambda font: redraw(font, "你", doubled(1, 0, 0, 1, 10, 10))),
    ("outlines", lambda font: redraw(font, "你", doubled(0.01, 0, 0, 0.01, 0, 0))),
]


@pytest.mark.parametrize(("name", "spoil"), [*SPOILERS, ("seen as Chinese", lambda font: None)])
def test_each_check_can_fail_and_only_a_required_one_fails_the_font(small_font, tmp_path, name, spoil):
    spoil(font := TTFont(small_font))
    font.save(tmp_path / "font.ttf")
    (tmp_path / "chars.txt").write_text("你好", encoding="utf-8")
    result = fontforge_ai.validate(tmp_path / "font.ttf", [tmp_path / "chars.txt"])
    assert name in [check.name for check in result.checks if not check.passed]
    assert result.passed == (name in ADVISED)


def test_reading_back_pictures_a_glyph_in_the_wrong_place(tmp_path, run):
    (path := tmp_path / "font.ttf").write_bytes(font_of(outlines_of("永和") | {"九": outlines_of("年")["年"]}))
    report = json.loads(run("validate", path, "--read-back", "--json").stdout)["read_back"]
    assert (report["read"], report["doubtful"]) == (3, {"九": "年"})
    assert (tmp_path / "font.doubtful.png").exists()


@pytest.mark.parametrize("kept", [0, 10, 400])
def test_a_truncated_font_gets_one_message(tmp_path, run, kept):
    (path := tmp_path / "cut.ttf").write_bytes(font_of(outlines_of("永"))[:kept])
    result = run("validate", path)
    assert result.exit_code == 1
    assert "cut.ttf is not a readable font" in result.stderr
