import cv2
import numpy as np
import pytest
from fontTools.ttLib import TTFont

import fontforge_ai
from fontforge_ai import InputError
from fontforge_ai.sheet.layout import PageCode
from tests.drawing import filled_sheet, overlap, photographed, saved, used, written


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    return fontforge_ai.template(tmp_path_factory.mktemp("sheet") / "sheet.pdf", text="永一口国")


def curled(page, pixels=6):
    rows, columns = np.mgrid[: page.shape[0], : page.shape[1]].astype(np.float32)
    return cv2.remap(page, columns, rows + pixels * np.sin(np.pi * columns / page.shape[1]), cv2.INTER_LINEAR)


@pytest.mark.parametrize(("turns", "pen"), [(0, (20, 20, 20)), (1, (115, 115, 115)), (2, (30, 40, 140))])
def test_a_photographed_sheet_loses_no_cell(read, sheet, tmp_path, turns, pen):
    photo = np.rot90(photographed(curled(filled_sheet(sheet, pen=pen)), tilt=60, seed=turns), turns)
    samples = read(saved(photo, tmp_path / "photo.jpg"))
    assert used(samples) == sheet.pages[0]
    assert min(overlap(s.ink, written(s.char, pen=2.6)[0]) for s in samples[2:60]) > 0.5


def test_empty_cells_give_nothing_so_no_prompt_is_taken_for_ink(read, sheet, tmp_path):
    page = filled_sheet(sheet, pen=(115, 115, 115), skip=sheet.pages[0][1::2])
    samples = read(saved(photographed(curled(page)), tmp_path / "half.jpg"))
    assert "".join(sample.char for sample in samples) == sheet.pages[0][::2]


def test_an_unfilled_sheet_is_no_handwriting(read, sheet):
    with pytest.raises(InputError, match=r"No Chinese handwriting was found in .*sheet\.pdf"):
        read(sheet.path)


def test_pages_are_read_in_any_order(read, tmp_path):
    sheet = fontforge_ai.template(tmp_path / "two.pdf", count=100, paper="letter")
    pages = [saved(filled_sheet(sheet, number, density=6), tmp_path / f"page{number}.png") for number in (1, 0)]
    assert used(read(*pages)) == sheet.pages[1] + sheet.pages[0]


def test_half_a_sheet_is_refused_and_not_read_as_a_free_page(read, sheet, tmp_path):
    with pytest.raises(InputError, match=r"top\.png does not show one whole sheet"):
        read(saved(filled_sheet(sheet)[:1200], tmp_path / "top.png"))


def test_a_printed_code_stays_readable():
    assert PageCode.decoded(b"FFAI\x01\xd3\xc0A") == PageCode("永A", 1)


def test_glyphs_keep_their_size_and_place(sheet, tmp_path):
    page = saved(filled_sheet(sheet, moved={"永": (0.55, -2, 2)}), tmp_path / "page.png")
    (tmp_path / "charset.txt").write_text("我", encoding="utf-8")
    made = fontforge_ai.make_font([page], tmp_path / "font.ttf", charsets=[tmp_path / "charset.txt"])
    font = TTFont(made.path)
    small, usual, capital, descender, stop = (font["glyf"][font.getBestCmap()[ord(char)]] for char in "永国Hg。")
    assert set("Hg。") <= set(made.written)
    assert small.yMax - small.yMin < 0.65 * (usual.yMax - usual.yMin)
    assert (small.xMin + small.xMax) / 2 == pytest.approx(500 - 170, abs=40)
    assert (small.yMin + small.yMax) / 2 == pytest.approx(380 - 170, abs=40)
    assert capital.yMin == pytest.approx(-15, abs=35)
    assert descender.yMin < -120
    assert max(stop.xMax, stop.yMax) < 450
