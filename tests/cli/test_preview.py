import numpy as np
import pypdfium2
import pytest
from PIL import Image

from fontforge_ai.glyphs.canvas import crop
from tests.drawing import overlap, rendered


def test_a_picture_shows_the_fonts_glyphs_across_or_down(small_font, tmp_path, run):
    def ink(*options):
        assert run("preview", small_font, "-o", tmp_path / "p.png", "--size", 100, *options).exit_code == 0
        return crop(255 - np.asarray(Image.open(tmp_path / "p.png").convert("L")))

    assert overlap(ink("--text", "谢"), rendered(small_font, "谢")) > 0.8
    assert ink("--text", "你好谢天").shape == pytest.approx((170, 760), abs=40)
    assert ink("--text", "你好谢天", "--vertical").shape == pytest.approx((760, 170), abs=40)


def test_a_long_text_runs_over_pages_and_what_is_lacking_is_named(small_font, tmp_path, run):
    result = run("preview", small_font, "-o", tmp_path / "p.pdf", "--text", "你好，龙。" * 200)
    assert "The font lacks 龙" in result.stderr
    assert len(pypdfium2.PdfDocument(tmp_path / "p.pdf")) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "p.gif"], "must end in"),
        (["--text", " "], "The text must have"),
        (["--size", "nan"], "The size must be"),
        (["--text", "好\n" * 500], "too long for one picture"),
    ],
)
def test_bad_input_gets_a_message(small_font, tmp_path, monkeypatch, run, options, message):
    monkeypatch.chdir(tmp_path)
    result = run("preview", small_font, *options)
    assert result.exit_code == 1
    assert message in result.stderr
    assert not list(tmp_path.iterdir())
