import io

import numpy as np
import pytest
from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.scaleUpem import scale_upem

import fontforge_ai
from fontforge_ai.font.outline import Outline
from fontforge_ai.glyphs.canvas import pen_radius
from tests.drawing import TEXT, box, font_of, outlines_of, rendered, shaped

ADDED = "我们的朋友"


def foreign(chars, cubic=False):
    """Small, high and wide-set in an em of 2048, as no font of ours is."""
    outlines = {c: o.scaled(0.8).shifted((50, 90), 1100) for c, o in outlines_of(chars, lean=0.15, pen=1.3).items()}
    extra = {"（": outlines_of("丿")["丿"], "友": Outline.blank()} if "友" not in chars else {}
    font = TTFont(io.BytesIO(font_of(outlines | extra, "Theirs", cubic)))
    del font["meta"]
    font["name"].setName("Their licence", 13, 3, 1, 0x409)
    scale_upem(font, 2048)
    return font


@pytest.fixture
def complete(tmp_path):
    (charset := tmp_path / "chars.txt").write_text(ADDED + TEXT, encoding="utf-8")
    return lambda source, **options: fontforge_ai.make_font(
        [source], tmp_path / f"whole{source.suffix}", charsets=[charset], **options
    )


def drawing(font, name):
    (glyph := font.getGlyphSet()[name]).draw(pen := RecordingPen())
    return pen.value, glyph.width


@pytest.mark.parametrize("suffix", [".ttf", ".otf"])
def test_a_font_keeps_all_it_has_and_gains_glyphs_like_its_own(tmp_path, complete, suffix):
    foreign(TEXT, suffix == ".otf").save(source := tmp_path / f"partial{suffix}")
    foreign(ADDED).save(truth := tmp_path / "truth.ttf")
    made = complete(source)
    before, after = TTFont(source), TTFont(made.path)
    assert made.generated == ADDED
    for number, name in enumerate(before.getGlyphOrder()):
        assert drawing(before, name) == drawing(after, after.getGlyphName(number))
    assert all(before.reader[tag] == after.reader[tag] for tag in ("GSUB", "BASE"))
    assert shaped(made.path, "（", "ttb") == shaped(source, "（", "ttb") != shaped(source, "（")
    assert all(before["name"].getDebugName(n) == after["name"].getDebugName(n) for n in (0, 1, 13))
    assert "Arphic Public License" in after["name"].getDebugName(10)
    assert after["head"].fontRevision > before["head"].fontRevision
    assert np.abs([box(after, char) - box(TTFont(truth), char) for char in ADDED]).mean() < 0.03 * 2048
    assert drawing(after, after.getBestCmap()[ord("友")])[1] == drawing(before, "uni6625")[1]
    assert pen_radius(rendered(made.path, "我")) == pytest.approx(pen_radius(rendered(truth, "我")), rel=0.12)
    assert fontforge_ai.validate(made.path, [tmp_path / "chars.txt"]).passed


def test_our_own_font_teaches_only_by_what_was_written(small_font, complete):
    made = complete(small_font, name="More")
    assert {sample.char for sample in made.samples} == set(TEXT)
    assert TTFont(made.path)["name"].getDebugName(1) == "More"
    with pytest.raises(fontforge_ai.InputError, match="nothing to add"):
        complete(made.path.rename(made.path.with_stem("again")))


@pytest.mark.parametrize(
    ("chars", "table", "options", "message"),
    [
        (TEXT, None, ["-o", "whole.otf"], "must be written as .ttf"),
        (TEXT, None, ["-o", "partial.ttf"], "one of the inputs"),
        (TEXT, None, ["--bold"], "completed as it is"),
        (TEXT, None, ["chars.txt"], "the only source"),
        (TEXT, "fvar", [], "a variable font"),
        ("⺊", None, [], "no Chinese characters"),
    ],
)
def test_what_cannot_be_completed_is_refused(tmp_path, monkeypatch, run, complete, chars, table, options, message):
    monkeypatch.chdir(tmp_path)
    font = foreign(chars)
    if table:
        font[table] = newTable(table)
    font.save("partial.ttf")
    result = run("make-font", "partial.ttf", *options)
    assert result.exit_code == 1
    assert message in result.stderr
