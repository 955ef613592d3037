import json

import pytest
from fontTools.ttLib import TTFont

from fontforge_ai.font.outline import Outline
from tests.drawing import font_of, outlines_of


@pytest.fixture
def check(tmp_path, run):
    def check(outlines, chars, spoil=None):
        (path := tmp_path / "font.ttf").write_bytes(font_of(outlines))
        if spoil:
            spoil(font := TTFont(path))
            font.save(path)
        (tmp_path / "chars.txt").write_text(chars, encoding="utf-8")
        result = run("validate", path, "--charset", tmp_path / "chars.txt", "--json")
        return result.exit_code, json.loads(result.stdout)

    return check


def test_a_sound_font_passes(check):
    status, report = check(outlines_of("永和"), "永和\n")
    assert (status, report["passed"], report["coverage"]["covered"]) == (0, True, 2)


def test_absent_blank_and_placeholder_glyphs_are_missing(check):
    outlines = outlines_of("永") | {"和": Outline(())} | dict.fromkeys("岁在癸丑暮春", outlines_of("口")["口"])
    status, report = check(outlines, "永和九岁")
    assert status == 1
    assert report["coverage"] == {"wanted": 4, "covered": 1, "unmapped": "九", "blank": "和", "placeholder": "岁"}


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("code pages", lambda font: setattr(font["OS/2"], "ulCodePageRange1", 1)),
        ("embedding", lambda font: setattr(font["OS/2"], "fsType", 2)),
        ("clipping", lambda font: setattr(font["OS/2"], "usWinAscent", 300)),
        ("names", lambda font: font["name"].removeNames(nameID=4)),
        ("space", lambda font: [table.cmap.pop(0x20, None) for table in font["cmap"].tables]),
        ("tables", lambda font: font.__delitem__("OS/2")),
        ("sanitizer", lambda font: setattr(font["head"], "magicNumber", 0)),
    ],
)
def test_each_structural_check_can_fail(check, name, spoil):
    status, report = check(outlines_of("永"), "永", spoil)
    assert status == 1
    assert name in [entry["name"] for entry in report["checks"] if not entry["passed"]]


@pytest.mark.parametrize("kept", [0, 10, 400])
def test_a_truncated_font_gets_one_message(tmp_path, run, kept):
    (path := tmp_path / "cut.ttf").write_bytes(font_of(outlines_of("永"))[:kept])
    result = run("validate", path)
    assert result.exit_code == 1
    assert "cut.ttf is not a readable font" in result.stderr
