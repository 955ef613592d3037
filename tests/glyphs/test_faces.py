import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from fontforge_ai.glyphs.faces import Rasterizer, find_faces
from tests.drawing import font_of, outlines_of, overlap, written


def opened(chars="永", name="Test"):
    return TTFont(io.BytesIO(font_of(outlines_of(chars), name)))


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
def test_each_wrapping_draws_the_same_glyph(tmp_path, flavor):
    font = opened()
    font.flavor = flavor
    font.save(tmp_path / f"face.{flavor or 'TTF'}")
    (face,) = find_faces([tmp_path])
    assert overlap(Rasterizer(face).draw("永"), written("永")[0]) > 0.8


def test_postscript_outlines(tmp_path):
    glyphs, builder, strings = opened().getGlyphSet(), FontBuilder(1000, isTTF=False), {}
    for name in ".notdef", "uni6C38":
        glyphs[name].draw(pen := T2CharStringPen(1000, None))
        strings[name] = pen.getCharString()
    builder.setupGlyphOrder(list(strings))
    builder.setupCharacterMap({ord("永"): "uni6C38"})
    builder.setupCFF("Test", {}, strings, {})
    builder.setupHorizontalMetrics(dict.fromkeys(strings, (1000, 0)))
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable({"familyName": "Test", "styleName": "Regular"})
    builder.save(tmp_path / "face.otf")
    assert overlap(Rasterizer(find_faces([tmp_path])[0]).draw("永"), written("永")[0]) > 0.8


def test_a_collection_gives_each_of_its_faces(tmp_path):
    collection = TTCollection()
    collection.fonts = [opened("永", "First"), opened("和", "Second")]
    collection.save(tmp_path / "both.ttc")
    first, second = find_faces([tmp_path])
    assert (first.family, second.family) == ("First", "Second")
    assert overlap(Rasterizer(second).draw("和"), written("和")[0]) > 0.8


def test_a_variable_font_is_drawn_at_regular_weight_not_at_its_default(tmp_path):
    builder = FontBuilder(font=opened("一"))
    builder.setupFvar([("wght", 100, 100, 400, "Weight")], [])
    deltas = [(-(x // 2), 0) for x, _ in builder.font["glyf"]["uni4E00"].coordinates] + [(0, 0)] * 4
    builder.setupGvar({"uni4E00": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})
    builder.save(tmp_path / "variable.ttf")
    opened("一", "Static").save(tmp_path / "static.ttf")
    static, variable = (Rasterizer(face).draw("一").shape[1] for face in find_faces([tmp_path]))
    assert variable == pytest.approx(static / 2, abs=3)


def test_a_web_font_split_over_files_is_one_face(tmp_path):
    for char in "永和":
        opened(char).save(tmp_path / f"{ord(char)}.ttf")
    (face,) = find_faces([tmp_path])
    assert [Rasterizer(face).has(char) for char in "永和九"] == [True, True, False]


def test_an_unreadable_file_is_named_and_skipped(tmp_path, caplog):
    opened().save(tmp_path / "good.ttf")
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    assert len(find_faces([tmp_path])) == 1
    assert "broken.ttf" in caplog.text
