"""Open picture files and PDFs, as people save them, into plain RGB pages."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pi_heif
import pypdfium2
from PIL import Image, ImageOps

from ..errors import InputError

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp", ".tif", ".tiff", ".bmp", ".gif", ".pdf")
FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "TIFF", "BMP", "GIF")
MOST_MEGAPIXELS = 200
MOST_PAGES = 100
WORKING_PIXELS = 16_000_000  # A4 at 400 dpi; more shows the paper's grain and nothing of the hand
PDF_DPI = 300

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, MOST_MEGAPIXELS * 10**6)  # Pillow's own is below ours


def open_pages(path: Path) -> Iterator[np.ndarray]:
    """Each page as (height, width, 3) uint8, upright by its EXIF tag and on white where it is transparent."""
    try:
        yield from _pdf_pages(path) if path.suffix.lower() == ".pdf" else _picture_pages(path)
    except Image.DecompressionBombError:
        raise _too_large(path) from None
    except Image.UnidentifiedImageError:
        raise InputError(f"{path} is not a picture. Give a JPEG, PNG, HEIC, WebP, TIFF or PDF file.") from None
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise InputError(f"{path} is encrypted. Save a copy without a password.") from None
        raise InputError(f"{path} is damaged, or is not a PDF.") from None
    except PermissionError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:  # each decoder has its own
        raise InputError(f"{path} is damaged or cut short ({error}).") from None


def _picture_pages(path: Path) -> Iterator[np.ndarray]:
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):  # refused below
        opened = Image.open(path, formats=FORMATS)
    with opened as picture:
        # Other formats' extra frames are previews, depth maps or animation.
        pages = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
        _check_page_count(path, pages)
        for page in range(pages):
            if page:
                picture.seek(page)
            if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
                raise _too_large(path)
            yield _plain_rgb(picture)


def _plain_rgb(picture: Image.Image) -> np.ndarray:
    shrink = min(1, (WORKING_PIXELS / (picture.width * picture.height)) ** 0.5)
    longest = round(max(picture.size) * shrink)
    picture.draft("RGB", (round(picture.width * shrink), round(picture.height * shrink)))
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):  # Pillow's conversion clips 16 bits instead of scaling them
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    picture = picture.convert("RGB")
    picture.thumbnail((longest, longest), Image.Resampling.BOX)
    return np.asarray(picture)


def _pdf_pages(path: Path) -> Iterator[np.ndarray]:
    with pypdfium2.PdfDocument(path) as document:
        _check_page_count(path, len(document))
        for page in document:
            width, height = page.get_size()  # in points, 72 to the inch
            scale = min(PDF_DPI / 72, (WORKING_PIXELS / (width * height)) ** 0.5)
            yield np.asarray(page.render(scale).to_pil().convert("RGB"))


def _check_page_count(path: Path, pages: int) -> None:
    if pages > MOST_PAGES:
        raise InputError(f"{path} has {pages} pages; the limit is {MOST_PAGES}. A few pages are enough.")


def _too_large(path: Path) -> InputError:
    return InputError(f"{path} is larger than {MOST_MEGAPIXELS} megapixels. Reduce it; 300 dpi is enough.")
