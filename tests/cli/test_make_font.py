import json
import subprocess
import sys

import cv2
import pytest
from fontTools.ttLib import TTFont

from tests.drawing import TEXT, page_of, save_singles, saved


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_singles(tmp_path / "one", "永")
    (tmp_path / "wanted.txt").write_text("你好\n𠮷", encoding="utf-8")
    (tmp_path / "gbk.txt").write_text("你好", encoding="gbk")
    return tmp_path


def test_one_character_makes_a_font_and_a_report(run, here):
    result = run("make-font", "one", "--charset", "wanted.txt", "--report", "report.json", "--name", "我的字")
    report = json.loads((here / "report.json").read_bytes())
    assert [(sample["char"], sample["used"]) for sample in report["samples"]] == [("永", True)]
    assert (report["generated"], report["missing"]) == (2, "𠮷")
    assert report["redrawn"] <= 2
    assert {ord(char) for char in "永你好A，"} <= TTFont("handwriting.ttf").getBestCmap().keys()
    assert "1 cannot be drawn" in result.stdout


def test_a_coarse_scan_is_pointed_out_and_its_samples_are_saved(run, here):
    saved(cv2.resize(page_of(TEXT), None, fx=0.33, fy=0.33, interpolation=cv2.INTER_AREA), here / "small.png")
    result = run("make-font", "small.png", "--text", TEXT, "--charset", "wanted.txt", "--save-samples", "cut")
    assert "small.png is too coarse" in result.stdout
    assert (here / "cut" / "春.png").exists()


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["-o", "font.fon"], 1, "must end in one of"),
        (["-o", "wanted.txt/font.ttf"], 1, "Cannot write"),
        (["--report", "wanted.txt", "--charset", "wanted.txt"], 1, "one of the inputs"),
        (["--report", "one/永.png"], 1, "one of the inputs"),
        (["--report", "handwriting.ttf"], 1, "the font"),
        (["--save-samples", "wanted.txt"], 1, "Cannot write"),
        (["--charset", "klingon"], 1, "neither a file nor"),
        (["--text-file", "gbk.txt"], 1, "not UTF-8"),
        (["--text", "hello"], 1, "no Chinese characters"),
        (["--model", "wanted.txt"], 1, "not a model"),
        (["--device", "abacus"], 1, "not available"),
        (["--author", " "], 1, "An author's name"),
        (["--weight", "nan"], 1, "must be from"),
        (["--neatness", "2"], 2, "--neatness"),
        (["--text", "永", "--text-file", "wanted.txt"], 2, "not both"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(run, here, options, status, message):
    before = {path: path.read_bytes() for path in here.rglob("*.*")}
    result = run("make-font", "one", *options)
    assert result.exit_code == status
    assert message in result.stderr
    assert {path: path.read_bytes() for path in here.rglob("*.*")} == before


@pytest.mark.parametrize("arguments", [["make-font", "--help"], ["template"]])
def test_light_commands_do_not_import_torch(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "fontforge_ai", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert "torch" not in imports


def test_output_survives_a_console_without_chinese(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "fontforge_ai", "make-font", "--help"]
    assert b"\\u6c38.png" in subprocess.run(command, capture_output=True, check=True).stdout
