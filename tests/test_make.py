"""The example page, through the shipped model, to a whole font."""

import json
import shutil
import socket
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import fontforge_ai
from fontforge_ai.characters.charsets import load_charset
from fontforge_ai.glyphs.canvas import pen_radius
from fontforge_ai.model.reader import view_of
from tests.drawing import rendered

EXAMPLES = Path(__file__).parent.parent / "examples"
ON_PAGE = set("".join((EXAMPLES / "page.txt").read_text(encoding="utf-8").split()))
UNWRITTEN = [char for char in load_charset(["common-3000"])[:400] if char not in ON_PAGE]


@pytest.fixture(scope="module")
def font(tmp_path_factory, run):
    path = tmp_path_factory.mktemp("made") / "我的字.ttf"
    page = shutil.copy(EXAMPLES / "page.jpg", path.parent)  # away from its text
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket.socket, "connect", lambda *_: pytest.fail("The network was touched."), raising=False)
        result = run("make-font", page, "-o", path, "--report", path.with_suffix(".json"))
    assert result.exit_code == 0
    assert "To install it" in result.stdout
    return path


def test_the_font_is_complete_and_sound(font):
    result = fontforge_ai.validate(font, ["gb2312", "common-3000", "common-3500", "standard-8105"])
    assert result.passed
    assert [check.problem for check in result.checks if not check.passed] == []
    assert font.stat().st_size <= 8 * 10**6


@pytest.mark.skipif(not shutil.which("fc-scan"), reason="needs fontconfig")
def test_fontconfig_offers_it_for_chinese(font):
    assert b"zh-cn" in subprocess.run(["fc-scan", "-f", "%{lang}", font], capture_output=True, check=True).stdout


def test_the_page_is_read_without_its_text_and_nothing_is_invented(font):
    used = {
        sample["char"] for sample in json.loads(font.with_suffix(".json").read_bytes())["samples"] if sample["used"]
    }
    assert used <= ON_PAGE
    assert len(used) > 0.8 * len(ON_PAGE)


def test_generated_glyphs_read_as_themselves(font, reader):
    read = reader.read(np.stack([view_of(rendered(font, char)) for char in UNWRITTEN]))
    assert np.mean(np.array(list(read)) == UNWRITTEN) > 0.97


def test_written_and_generated_glyphs_match_in_size_and_weight(font):
    own, made = ([rendered(font, char) for char in chars] for chars in (ON_PAGE, UNWRITTEN))
    own_size, made_size = (np.median([max(ink.shape) for ink in inks]) / 200 for inks in (own, made))
    assert made_size == pytest.approx(own_size, rel=0.06)
    whole_font = [rendered(font, char) for char in load_charset(["gb2312"])[::30]]
    assert np.median([max(ink.shape) for ink in whole_font]) / 200 == pytest.approx(0.8, abs=0.05)
    assert np.median([*map(pen_radius, made)]) == pytest.approx(np.median([*map(pen_radius, own)]), rel=0.12)


def test_there_is_a_proof(font):
    assert Image.open(font.with_suffix(".proof.png")).convert("L").getextrema()[0] < 50
