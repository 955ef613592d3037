import os
from dataclasses import replace

import pytest
import torch
from click.testing import CliRunner

import fontforge_ai
from fontforge_ai.cli import main
from fontforge_ai.font.formats import Destination
from fontforge_ai.font.outline import Outline
from fontforge_ai.hand.learning import learn_hand
from fontforge_ai.hand.options import Options
from fontforge_ai.hand.screening import screen
from fontforge_ai.make import write_font
from fontforge_ai.model.file import load_model
from fontforge_ai.model.reader import Reader
from fontforge_ai.progress import silent
from fontforge_ai.request import Request
from fontforge_ai.scan.sources import picture_files, read_samples
from tests.drawing import TEXT, digits, font_of, outlines_of, samples_of, written

if "PYTEST_XDIST_WORKER" in os.environ:  # there is a worker for each core already
    torch.set_num_threads(1)


@pytest.fixture(scope="session")
def model():
    return load_model()


@pytest.fixture(scope="session")
def reader(model):
    return Reader(model)


@pytest.fixture(scope="session")
def run():
    """Run the command line. An exception that would show a traceback fails the test."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def read(reader):
    """The samples in some files or folders."""
    return lambda *sources, text=None: read_samples(picture_files(sources), text, reader, silent)


@pytest.fixture(scope="session")
def screened():
    """Thirty characters, leaning, and 春 twice more in other manners."""
    canvases = [*written(TEXT, lean=0.1), *written("春", lean=0.2), *written("春", lean=0.1, width=0.8)]
    return screen(samples_of(TEXT + "春春", canvases))


@pytest.fixture(scope="session")
def make(reader, screened, tmp_path_factory):
    """Make a small font in one hand, which is learned once."""
    hand = learn_hand(reader, screened.specimens, Options())

    def make(file="font.ttf", chars="你好谢天", bold=False, name=None, author=None, **options):
        request = Request(Destination(tmp_path_factory.mktemp("font") / file, bold), chars, name, author)
        return write_font(replace(hand, options=Options(**options)), screened, request, {}, silent)

    return make


@pytest.fixture(scope="session")
def small_font(make):
    return make(chars="你好谢天玥𬍛", name="我的字", author="王小明").path


@pytest.fixture(scope="session")
def fonts(tmp_path_factory):
    """Four families of 24 characters and the digits, a broken file, and a charset that asks for a little more."""
    folder = tmp_path_factory.mktemp("fonts")
    for name, lean, pen in ("Back", -0.15, 1.2), ("Upright", 0, 2.0), ("Forward", 0.2, 2.9), ("Heavy", 0.05, 4.0):
        outlines = outlines_of(TEXT[:24], broad=5, lean=lean, pen=pen) | digits(lean, pen) | {"永": Outline.blank()}
        (folder / f"{name}.ttf").write_bytes(font_of(outlines, name))
    (folder / "broken.otf").write_bytes(b"OTTO")
    (folder / "chars.txt").write_text(TEXT[:24] + "永和九", encoding="utf-8")
    (folder / "digits.txt").write_text("0123456789", encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def bank(fonts, tmp_path_factory):
    fontforge_ai.rasterize([fonts], folder := tmp_path_factory.mktemp("bank"), charsets=[fonts / "chars.txt"])
    return folder
