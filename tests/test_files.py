import pytest

from fontforge_ai.errors import InputError
from fontforge_ai.files import check_writable, replacing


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
