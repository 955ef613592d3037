"""Read a filled-in page of our own sheet."""

from collections.abc import Iterator

import cv2
import numpy as np
import zxingcpp

from ..characters.skeletons import TYPICAL_SIDE
from ..errors import InputError
from ..glyphs.sample import Frame, Sample
from ..sheet import layout
from .cutting import cut_out
from .ink import INK_THRESHOLD, absorption, evened, pen_darkness, resized
from .rules import without_rules

SEARCH_SIDE = 1800  # pixels, for finding the markers
FINEST_SCAN = 14  # pixels to the millimetre
PAGE = "our sheet"  # all its pages share one scale, that of the cells
# In millimetres.
MARGIN = 4
CHARACTER = 10  # as people fill a cell
CURL = 0.9  # how far a page that is not quite flat may move what is printed
SPECK = 0.3
CELL = np.array([layout.CELL_WIDTH, layout.CELL_HEIGHT])


def read_sheet(picture: np.ndarray, source: str) -> list[Sample] | None:
    """A sample for each filled cell; None if the RGB picture is not of our sheet."""
    if (view := _view_of_sheet(picture, source)) is None:
        return None
    flat, density = _flattened(picture, view)
    chars = _asked_for(flat, density, source)
    return list(_samples(_handwriting(flat, density, chars), density, chars, source))


def _view_of_sheet(picture: np.ndarray, source: str) -> np.ndarray | None:
    """The homography from the sheet's millimetres to the picture's pixels."""
    shrink = min(1, SEARCH_SIDE / max(picture.shape))
    settings = cv2.aruco.DetectorParameters()
    settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000), settings)
    corners, numbers, _ = detector.detectMarkers(cv2.cvtColor(resized(picture, shrink), cv2.COLOR_RGB2GRAY))
    seen = [(int(n), c) for n, c in zip(np.ravel(numbers), corners, strict=False) if n in layout.MARKERS]
    if not seen:
        return None
    if len(seen) > len(dict(seen)) or len(seen) < 3:
        raise InputError(f"{source} does not show one whole sheet. Photograph each page with its four corner marks.")
    square = layout.MARKER_SIDE * np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    printed = np.concatenate([square + layout.MARKERS[number] for number, _ in seen])
    return cv2.findHomography(printed, (np.concatenate([c.reshape(4, 2) for _, c in seen]) + 0.5) / shrink - 0.5)[0]


def _flattened(picture: np.ndarray, view: np.ndarray) -> tuple[np.ndarray, float]:
    """The sheet seen square on, at about the picture's own pixels to the millimetre."""
    frame = np.array([[(0, 0), (layout.WIDTH, 0), (layout.WIDTH, layout.HEIGHT), (0, layout.HEIGHT)]])
    area = cv2.contourArea(cv2.perspectiveTransform(frame, view).astype(np.float32))
    density = min((area / layout.WIDTH / layout.HEIGHT) ** 0.5, FINEST_SCAN)
    to_millimetres = np.array([(1 / density, 0, -MARGIN), (0, 1 / density, -MARGIN), (0, 0, 1)])
    size = np.ceil((frame[0, 2] + 2 * MARGIN) * density).astype(int).tolist()
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(picture, view @ to_millimetres, size, None, flags, cv2.BORDER_REPLICATE), density


def _asked_for(flat: np.ndarray, density: float, source: str) -> str:
    area = flat[_pixels(np.array(layout.CODE_CORNER) - 2.5, layout.CODE_SIDE + 5, density)]
    grey = resized(cv2.cvtColor(area, cv2.COLOR_RGB2GRAY), FINEST_SCAN / density)
    sharpened = cv2.addWeighted(grey, 3, cv2.GaussianBlur(grey, (0, 0), 0.4 * FINEST_SCAN), -2, 0)
    found = (code for view in (grey, sharpened) for code in zxingcpp.read_barcodes(view))
    code = next(filter(None, (layout.PageCode.decoded(code.bytes) for code in found)), None)
    if not code:
        raise InputError(f"The QR code in {source} cannot be read. Take a closer, sharper picture of the sheet.")
    if code.format > layout.FORMAT:
        raise InputError(f"The sheet in {source} was made by a newer fontforge-ai. Upgrade to read it.")
    return code.chars


def _handwriting(flat: np.ndarray, density: float, chars: str) -> np.ndarray:
    """The ink, less everything that was printed."""
    insides = np.zeros(flat.shape[:2], bool)
    for number in range(len(chars)):
        insides[_pixels(layout.cell_corner(number) + 1.8, CELL - 3.6, density)] = True
    darkness = pen_darkness(absorption(flat, 0.4 * CHARACTER * density), insides)
    darkness = without_rules(darkness, CHARACTER * density)
    darkness[: round((layout.GRID_TOP + MARGIN) * density)] = 0
    reach = layout.PROMPT_SIZE / 2 + CURL
    for number in range(len(chars)):
        darkness[_pixels(layout.prompt_centre(number) - reach, 2 * reach, density)] = 0
    return evened(darkness, CHARACTER * density)


def _samples(ink: np.ndarray, density: float, chars: str, source: str) -> Iterator[Sample]:
    """A piece of ink goes whole to the cell that holds its centroid, even where it strays over the lines."""
    _, labels, stats, centroids = cv2.connectedComponentsWithStats((ink >= INK_THRESHOLD).view(np.uint8))
    solid = (stats[:, cv2.CC_STAT_AREA] > (SPECK * density) ** 2) & (stats[:, 2:4].max(1) < 2 * CELL[0] * density)
    for number, char in enumerate(chars):
        corner = layout.cell_corner(number)
        within = np.abs(centroids / density - MARGIN - corner - CELL / 2)
        # What lies along the very edge is left of a printed line or tick.
        mine = solid & (within < CELL / 2 - (layout.TICK + 0.2, 0.5)).all(1)
        rows, columns = around = _pixels(corner - MARGIN, CELL + 2 * MARGIN, density)
        places = np.argwhere(mine[labels[around]])[:, ::-1] + (columns.start, rows.start)
        if len(places):
            low, high = places.min(0) / density - MARGIN, (places.max(0) + 1) / density - MARGIN
            origin = corner + CELL * (0.5, layout.BASELINE if char.isascii() else 0.5)
            frame = np.r_[(high - low).max(), (low + high) / 2 - origin] * TYPICAL_SIDE / CHARACTER
            yield Sample(char, cut_out(ink, places), source, PAGE, frame=Frame(*frame.tolist()))


def _pixels(corner: np.ndarray, size: np.ndarray | float, density: float) -> tuple[slice, slice]:
    (left, top), (right, bottom) = ((np.array([corner, corner + size]) + MARGIN) * density).round().astype(int)
    return slice(top, bottom), slice(left, right)
