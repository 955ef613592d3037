"""The whole studio, in headless Chromium."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import fontforge_ai
from fontforge_ai.characters.skeletons import skeletons

ROOT = Path(__file__).parents[2]
FLAGS = (
    "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
)

pytestmark = pytest.mark.skipif(not shutil.which("chromedriver"), reason="needs Chromium and ChromeDriver")


@pytest.fixture
def address(tmp_path):
    command = [sys.executable, "-m", "fontforge_ai", "studio", tmp_path / "work", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.kill()


@pytest.fixture
def browser(tmp_path):
    options = webdriver.ChromeOptions()
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [
        *FLAGS.split(),
        "window-size=1360,1000",
        f"user-data-dir={tmp_path / 'profile'}",
        *["no-sandbox"] * as_root,
    ]:
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(tmp_path)})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def draw(browser, canvas, char):
    actions = ActionChains(browser, duration=0)
    for stroke in (skeletons(char).points * canvas.size["width"]).round().astype(int).tolist():
        actions.move_to_element_with_offset(canvas, *stroke[0]).click_and_hold()
        for step in np.diff(stroke, axis=0).tolist():
            actions.move_by_offset(*step)
        actions.release()
    actions.perform()


def test_from_a_page_to_a_downloaded_font(address, browser, tmp_path):
    def find(selector):
        return browser.find_element("css selector", selector)

    def until(condition):
        WebDriverWait(browser, 240, 0.1).until(lambda _: find("#messages").text or condition())
        assert not find("#messages").text

    def labels():
        return browser.execute_script("return [...document.querySelectorAll('#used input')].map(i => i.value).join('')")

    def preview():
        until(lambda: find("#preview").text == "龙ii" and not find("#drawing").is_displayed())
        return find("#preview").screenshot_as_png

    browser.get(address)
    (bad := tmp_path / "<img src=x>.jpg" if os.name == "posix" else tmp_path / "x.jpg").write_text("no picture")
    until(lambda: find("#kept").text)
    find("#files").send_keys(f"{bad}\n{ROOT / 'examples' / 'page.jpg'}")
    WebDriverWait(browser, 240).until(lambda _: find("#messages").text)
    assert find("#messages").text.startswith(f"{bad.name} is not a picture")
    find("#messages button").click()
    until(lambda: len(labels()) > 40)

    find("#used input").send_keys(Keys.CONTROL + "a" + Keys.NULL, "玥", Keys.ENTER)
    until(lambda: "玥" in (tmp_path / "work" / "studio.json").read_bytes().decode("unicode_escape"))
    find("#trial").clear()
    find("#trial").send_keys("龙ii")
    generated = preview()
    assert browser.execute_script("return [...document.fonts].map(face => face.status)") == ["loaded"]

    find("#write").click()
    find("#pad-char").clear()
    find("#pad-char").send_keys("龙")
    draw(browser, find("#pad-canvas"), "龙")
    find("#pad-save").click()
    until(lambda: find("#preview .written"))
    assert preview() != generated

    browser.refresh()
    until(lambda: labels().startswith("龙玥") and find("#kept").text)
    find("#name").send_keys("Mine")
    find("#download").click()
    until((font := tmp_path / "Mine.ttf").exists)
    assert fontforge_ai.validate(font).passed
    assert [
        entry["message"] for entry in browser.get_log("browser") if "400 (Bad Request)" not in entry["message"]
    ] == []
