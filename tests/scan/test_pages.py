"""Free pages: every character is taken whole, under its own label, and nothing else is."""

import cv2
import numpy as np
import pytest

from fontforge_ai import InputError
from fontforge_ai.scan.printed import printed
from fontforge_ai.scan.strikes import struck_out
from tests.drawing import TEXT, crop, inked, leaning, overlap, page_of, photographed, saved, used, written


def ruled(paper, colour=(90, 90, 90)):
    for y in range(250, len(paper) - 100, 140):
        cv2.line(paper, (60, y), (paper.shape[1] - 60, y), colour, 2)


def rice_squares(paper, colour=(215, 110, 110)):
    for y in range(134, 134 + 3 * 140, 140):
        for x in range(134, 134 + 10 * 140, 140):
            cv2.rectangle(paper, (x, y), (x + 140, y + 140), colour, 2)
            for a, b, c, d in (0, 0, 140, 140), (140, 0, 0, 140), (70, 0, 70, 140), (0, 70, 140, 70):
                cv2.line(paper, (x + a, y + b), (x + c, y + d), colour, 1)


PAGES = {
    "plain": {},
    "ruled in black": {"rules": ruled},
    "red pen": {"rules": ruled, "pen": (200, 30, 40)},
    "pencil": {"rules": lambda paper: ruled(paper, (150, 175, 210)), "pen": (120, 120, 120)},
    "米字格": {"rules": rice_squares, "pitch": 140},
    "vertical": {"vertical": True, "pen": (30, 50, 150)},
    "crowded": {"pitch": 102},
}


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    return saved(page_of(TEXT), tmp_path_factory.mktemp("page") / "page.png")


def assert_whole(samples, least=0.55):
    assert min(overlap(s.ink, written(s.char, lean=0.08)[0]) for s in samples if s.used) > least


@pytest.mark.parametrize("kind", PAGES)
def test_papers_and_pens(read, tmp_path, kind):
    samples = read(saved(photographed(page_of(TEXT, **PAGES[kind]), tilt=10), tmp_path / "photo.jpg"), text=TEXT)
    assert used(samples) == TEXT
    assert_whole(samples)


@pytest.mark.parametrize(("turns", "vertical"), [(1, False), (2, False), (3, False), (1, True), (3, True)])
def test_any_quarter_turn(read, tmp_path, turns, vertical):
    samples = read(saved(np.rot90(page_of(TEXT, vertical=vertical), turns), tmp_path / "turned.png"))
    assert used(samples) == TEXT
    assert_whole(samples)


@pytest.mark.parametrize("scale", [0.35, 4])
def test_coarse_and_fine_scans(read, tmp_path, scale):
    scan = cv2.resize(page_of(TEXT), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert used(read(saved(scan, tmp_path / "scan.jpg"), text=TEXT)) == TEXT


def test_one_character_is_enough(read, tmp_path):
    assert used(read(saved(page_of("永", per_line=1), tmp_path / "photo.png"))) == "永"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{TEXT[:7]}，\r\n{TEXT[7:]}。", TEXT),
        (f"{TEXT[:7]}多出{TEXT[7:]}", TEXT),
        (TEXT[:8] + TEXT[7:], TEXT),
        (TEXT[:7] + TEXT[8:], TEXT[:7] + TEXT[8:]),
        (f"{TEXT[:7]}?{TEXT[8:]}", TEXT[:7] + TEXT[8:]),
        (f"{TEXT[:7]}猫{TEXT[8:]}", TEXT[:7] + TEXT[8:]),
        (TEXT[20:] + TEXT[:20], TEXT),
    ],
    ids=["punctuation", "added", "repeated", "skipped", "unreadable", "mistyped", "lines out of order"],
)
def test_a_flaw_in_the_text_shifts_no_label(read, page, text, expected):
    samples = read(page, text=text)
    assert used(samples) == expected
    assert_whole(samples)


@pytest.mark.parametrize(
    ("on_page", "typed"),
    [("他們說這話的時候很開心", "他们说这话的时候很开心"), ("我们听他說了一个故事", "我们听他说了一个故事")],
)
def test_the_glyph_goes_to_the_form_that_was_written(read, tmp_path, on_page, typed):
    assert used(read(saved(page_of(on_page, per_line=11), tmp_path / "page.png"), text=typed)) == on_page


def test_a_text_that_is_not_the_pages_is_an_error(read, page):
    with pytest.raises(InputError, match=r"The text does not match what is written in .*page\.png"):
        read(page, text="白日依山尽黄河入海流欲穷千里目更上一层楼明天不来看花")


def test_each_page_may_have_its_own_text(read, tmp_path):
    for name, chars, text in ("一", TEXT[:10], TEXT[:9] + "?"), ("二", TEXT[10:20], TEXT[10:20]):
        saved(page_of(chars), tmp_path / f"第{name}页.PNG")
        (tmp_path / f"第{name}页.txt").write_text(text, encoding="utf-8-sig")
    assert used(read(tmp_path)) == TEXT[:9] + TEXT[10:20]
    (tmp_path / "第二页.txt").write_text(TEXT[20:], encoding="utf-8")
    with pytest.raises(InputError, match=r"第二页\.txt does not match"):
        read(tmp_path)


def test_a_page_named_with_one_character_is_still_a_page(read, tmp_path):
    assert used(read(saved(page_of(TEXT), tmp_path / "诗.png"))) == TEXT


def test_characters_cut_by_the_pictures_edge_are_left_out(read, tmp_path):
    taken = used(read(saved(page_of(TEXT)[:, 185:], tmp_path / "cut.png"), text=TEXT))
    assert set(taken) == set(TEXT) - set(TEXT[::10])


def test_a_speck_beside_a_character_is_not_part_of_it(read, tmp_path):
    page = page_of(TEXT, pitch=150)
    cv2.circle(page, (140 + 150 + 132, 140 + 128), 4, (30, 30, 40), -1)
    assert_whole(read(saved(page, tmp_path / "speck.png"), text=TEXT), least=0.75)


def test_a_struck_out_character_gives_way_to_its_correction(read, tmp_path):
    page = page_of("春眠眠不觉晓处闻啼鸟")
    cv2.line(page, (140 + 112 + 14, 150), (140 + 112 + 114, 258), (30, 30, 40), 5)
    samples = read(saved(page, tmp_path / "struck.png"), text="春眠不觉晓处闻啼鸟")
    assert used(samples) == "春眠不觉晓处闻啼鸟"
    assert_whole(samples)


def test_long_strokes_are_not_strikes():
    assert not any(struck_out(char, crop(written(char)[0])) for char in "一十才戈少义女丹母册爻")


def test_type_among_handwriting_is_found():
    square, free = "国目量面音重章皇", TEXT[:12]
    strokes = leaning(square)
    # Every step is laid level or upright, as in Hei.
    steps = strokes.points.diff(dim=1, prepend=strokes.points[:, :1])
    steps = steps * (steps.abs() == steps.abs().amax(2, keepdim=True))
    inks = [*inked(strokes.moved(strokes.points[:, :1] + steps.cumsum(1)), 3.5), *written(free, lean=0.3)]
    found = printed(square + free, [crop(ink) for ink in inks], [0] * 8 + [1] * 12)
    assert found.tolist() == [True] * 8 + [False] * 12
