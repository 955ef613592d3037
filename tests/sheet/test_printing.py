import string

import pypdfium2
import pytest

import fontforge_ai
from fontforge_ai.characters.charsets import is_hanzi, load_charset
from fontforge_ai.characters.skeletons import skeletons
from fontforge_ai.sheet.choice import covering_characters


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_the_default_is_one_page_of_hanzi_and_then_signs(tmp_path, paper, points):
    sheet = fontforge_ai.template(tmp_path / "sheet.pdf", paper=paper)
    (chars,) = sheet.pages
    assert all(map(is_hanzi, chars[:60]))
    assert set(string.ascii_letters + string.digits + "，。") <= set(chars[60:])
    assert [page.get_size() for page in pypdfium2.PdfDocument(sheet.path)] == [pytest.approx(points, abs=1)]


def test_a_name_comes_first_and_nothing_is_asked_twice(tmp_path):
    chars = "".join(fontforge_ai.template(tmp_path / "sheet.pdf", text="王 玥玥, Wang", count=300).pages)
    assert chars.startswith("王玥")
    assert sum(map(is_hanzi, chars)) == 300
    assert len(set(chars)) == len(chars)


def test_the_chosen_characters_cover_far_more_than_the_commonest():
    everything = skeletons(load_charset(["common-3500"])).component[:, 1].tolist()

    def covered(chars):
        shown = set(skeletons(chars).component[:, 1].tolist())
        return sum(component in shown for component in everything) / len(everything)

    assert covered(covering_characters(60)) > covered(load_charset(["common-3000"])[:60]) + 0.15


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--text", "abc"], "no Chinese characters"), (["--count", 3001], "1 to 3,000"), (["-o", "a.png"], ".pdf")],
)
def test_bad_requests_are_refused(run, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    result = run("template", *options)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert not list(tmp_path.iterdir())
