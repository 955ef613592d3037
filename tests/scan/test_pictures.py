"""Files as people save them."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from fontforge_ai import InputError
from fontforge_ai.scan.pictures import open_pages
from tests.drawing import TEXT, page_of, photographed, save_singles, saved, used

PAGE = Image.fromarray(page_of("永和九年", per_line=4)).convert("L")


def turned_by_exif(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    PAGE.rotate(90, expand=True).save(path, exif=exif, quality=95)


def transparent(path):
    Image.merge("RGBA", [Image.new("L", PAGE.size)] * 3 + [PAGE.point(lambda level: 255 - level)]).save(path)


SAVERS = {
    "exif.JPG": turned_by_exif,
    "cmyk.jpeg": lambda path: PAGE.convert("CMYK").save(path, quality=95),
    "transparent.png": transparent,
    "16-bit.png": lambda path: Image.fromarray(np.asarray(PAGE).astype(np.uint16) * 257).save(path),
    "16-bit.tiff": lambda path: Image.fromarray(np.asarray(PAGE).astype(np.uint16) * 257).save(path),
    "palette.png": lambda path: PAGE.convert("RGB").quantize(32).save(path),
    "我的字.webp": lambda path: PAGE.save(path, quality=95),
    "really a png.jpg": lambda path: PAGE.save(path, "PNG"),
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_form_gives_the_same_page(tmp_path, name):
    SAVERS[name](tmp_path / name)
    (page,) = open_pages(tmp_path / name)
    assert np.abs(page.mean(2) - np.asarray(PAGE)).mean() < 2


def test_heic(request):
    (page,) = open_pages(request.path.with_name("page.heic"))
    assert np.abs(page.mean(2) - np.asarray(PAGE)).mean() < 3


@pytest.mark.parametrize("suffix", [".PDF", ".tif"])
def test_files_of_several_pages(read, tmp_path, suffix):
    first, second = (Image.fromarray(page_of(chars)) for chars in (TEXT[:10], TEXT[10:20]))
    first.save(tmp_path / f"pages{suffix}", save_all=True, append_images=[second], resolution=200)
    assert used(read(tmp_path, text=TEXT[:20])) == TEXT[:20]


def test_a_folder_of_single_characters_with_its_litter(read, tmp_path):
    folder = save_singles(tmp_path / "字", "永和九年")
    for char, name in ("和", "U+548C.png"), ("九", "uni4e5d.PNG"), ("年", "年 (2).png"):
        (folder / f"{char}.png").rename(folder / name)
    for litter in ".DS_Store", "Thumbs.db", "._永.png":
        (folder / litter).write_bytes(b"\0\1")
    assert set(used(read(folder))) == set("永和九年")


def truncated(path):
    PAGE.save(path)
    path.write_bytes(path.read_bytes()[:3000])


def encrypted(path):
    canvas = Canvas(str(path), encrypt="secret")
    canvas.showPage()
    canvas.save()


def huge(path):
    """Only the header says so: a file that had to be decoded would be called damaged."""
    Image.new("L", (1, 1)).save(path)
    content = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", 15000, 15000) + content[24:29]
    path.write_bytes(content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:])


def long(path):
    Image.new("1", (8, 8)).save(path, save_all=True, append_images=[Image.new("1", (8, 8))] * 100)


BAD_FILES = {
    "blank.jpg": (lambda path: saved(photographed(np.full((900, 700, 3), 240, np.uint8)), path), "No Chinese"),
    "clouds.png": (lambda path: Image.effect_noise((20, 20), 80).resize((900, 900)).save(path), "No Chinese"),
    "dot.png": (lambda path: Image.new("L", (1, 1)).save(path), "No Chinese"),
    "永.png": (lambda path: Image.new("L", (90, 90), 255).save(path), "No Chinese"),
    "truncated.jpg": (truncated, "cut short"),
    "truncated.pdf": (truncated, "damaged"),
    "empty.png": (lambda path: path.touch(), "not a picture"),
    "locked.pdf": (encrypted, "encrypted"),
    "huge.png": (huge, "200 megapixels"),
    "long.pdf": (long, "the limit is 100"),
    "long.tif": (long, "the limit is 100"),
    "absent.jpg": (lambda path: None, "does not exist"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_message_that_names_it(read, tmp_path, name):
    make, cause = BAD_FILES[name]
    make(tmp_path / name)
    with pytest.raises(InputError, match=cause) as error:
        read(tmp_path / name)
    assert name in str(error.value)
