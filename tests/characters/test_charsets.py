from pathlib import Path

import numpy as np
import pytest

from fontforge_ai.characters.charsets import load_charset
from fontforge_ai.characters.names import FONT_CHARSETS, NAMES
from fontforge_ai.characters.skeletons import drawable
from fontforge_ai.characters.table import column
from fontforge_ai.errors import InputError
from pipelines import compile_signs


@pytest.mark.parametrize(("name", "size"), list(zip(NAMES, (3000, 3500, 6763, 8105, 5401), strict=True)))
def test_the_package_agrees_with_the_plain_lists(name, size):
    listed = (Path(__file__).parents[2] / "glyphsets" / f"{name}.txt").read_text(encoding="utf-8")
    assert load_charset([name]) == "".join(listed.split())
    assert len(load_charset([name])) == size


def test_the_package_agrees_with_the_plain_signs():
    for name, values in compile_signs.columns().items():
        assert np.array_equal(values, column(name, "signs")) or np.abs(values - column(name, "signs")).max() <= 1


def test_gb2312_is_what_pythons_codec_holds():
    cells = (bytes([row, cell]) for row in range(0xB0, 0xF8) for cell in range(0xA1, 0xFF))
    assert set(load_charset(["gb2312"])) == set("".join(cell.decode("gb2312", "ignore") for cell in cells))


def test_every_default_character_can_be_drawn():
    assert set(load_charset([*FONT_CHARSETS, "common-3000"])) <= drawable()


def test_a_file_from_notepad_gives_its_visible_characters_once(tmp_path):
    (path := tmp_path / "list.txt").write_bytes("\ufeff永 和\r\n永\u200b\u3000葛\U000e0100\uf900".encode())
    assert load_charset([path]) == "永和葛\u8c48"


@pytest.mark.parametrize(("content", "message"), [("永和".encode("gbk"), "not UTF-8"), (b" \n", "no characters")])
def test_an_unusable_file_is_named(tmp_path, content, message):
    (path := tmp_path / "list.txt").write_bytes(content)
    with pytest.raises(InputError, match=f"list.txt.*{message}"):
        load_charset([path])


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match="common-3000"):
        load_charset(["gbk"])
