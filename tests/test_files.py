import errno
import os

import pytest

from fontforge_ai.errors import InputError
from fontforge_ai.files import check_writable, new_folder, replacing
from fontforge_ai.font.formats import Destination


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "font.ttf").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_an_input_is_never_overwritten(tmp_path):
    (path := tmp_path / "page.jpg").touch()
    with pytest.raises(InputError, match="one of the inputs"):
        check_writable(path, [tmp_path / "." / "page.jpg"])


@pytest.mark.parametrize("file", ["font.ttf", "font.woff2", "font.mobileconfig"])
def test_a_full_disk_leaves_the_old_font(small_font, tmp_path, monkeypatch, file):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / file).write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        Destination(path).save([small_font.read_bytes()], [], "Test")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {path: b"old"}


def test_an_interrupted_folder_never_appears(tmp_path):
    with pytest.raises(KeyboardInterrupt), new_folder(tmp_path / "font.ufo") as folder:
        folder.mkdir()
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


def test_a_name_too_long_for_the_disk_gets_a_message(run, tmp_path):
    for arguments in ["template", "-o", tmp_path / f"{'x' * 300}.pdf"], ["validate", tmp_path / ("x" * 300)]:
        assert run(*arguments).exit_code == 1
