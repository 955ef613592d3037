import numpy as np
import pytest

from fontforge_ai.hand.screening import screen
from fontforge_ai.scan.saved import save_samples
from tests.drawing import page_of, saved, used

CHARS = "天天向上好好学习口国"


@pytest.fixture(scope="module")
def screened(read, tmp_path_factory):
    return screen(read(saved(page_of(CHARS), tmp_path_factory.mktemp("page") / "page.png"), text=CHARS[:-1] + "?"))


@pytest.fixture
def folder(screened, tmp_path):
    save_samples(screened.samples, screened.frames, tmp_path / "samples")
    return tmp_path / "samples"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.png")}


def test_the_folder_gives_back_the_same_samples(read, screened, folder):
    again = screen(read(folder))
    assert sorted(used(again.samples)) == sorted(CHARS[:-1])
    assert (folder / "left-out" / "国.png").exists()
    for char in "向口":
        before, after = screened.best[char], again.best[char]
        assert np.array_equal(before.ink, after.ink)
        assert again.frames[after].size == pytest.approx(screened.frames[before].size, abs=0.005)


def test_deleting_drops_and_moving_restores(read, folder):
    (folder / "上.png").unlink()
    (folder / "left-out" / "国.png").rename(folder / "国.png")
    assert set(used(read(folder))) == set(CHARS) - {"上"}


def test_saving_again_adds_only_what_is_new(read, screened, folder):
    before = contents(folder)
    save_samples(screened.samples, screened.frames, folder)
    assert contents(folder) == before
    later = screen(read(folder, saved(page_of("春天来了", pitch=130), folder.parent / "later.png")))
    save_samples(later.samples, later.frames, folder)
    assert contents(folder).items() > before.items()
    assert sorted(path.name for path in contents(folder).keys() - before) == ["了.png", "天-3.png", "春.png", "来.png"]
