"""A file's bytes as pictures: one for an image, and one at a time for the pages of a PDF."""

import io
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

import numpy as np
import pypdfium2
from PIL import Image, ImageOps, UnidentifiedImageError

from ..model.errors import ParseError
from .arrays import Array
from .limits import MAX_PAGES, MAX_PIXELS

_KINDS = ("PNG", "JPEG", "WEBP")
# More pixels than this show nothing new, even of the largest board.
_ENOUGH_PIXELS = 9_000_000
_PAGE_PIXELS = 3_000_000
_SMALLEST_SIDE = 16
# PDFium must not be entered by two threads at once, even for different documents.
_pdfium = threading.Lock()


def image(data: bytes, max_pixels: int) -> Array:
    """The picture in RGB, the right way up, with white behind whatever is transparent."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_KINDS) as opened:
            _check_size(*opened.size, max_pixels)
            shrink = int(np.ceil(np.sqrt(opened.width * opened.height / _ENOUGH_PIXELS)))
            ImageOps.exif_transpose(opened, in_place=True)
            flat = _flattened(opened)
            return np.asarray(flat.reduce(shrink) if shrink > 1 else flat)
    except ParseError:
        raise
    except Image.DecompressionBombError:
        raise ParseError(f"the picture is over the limit of {max_pixels:,} pixels") from None
    except UnidentifiedImageError:
        raise ParseError("the picture is damaged, or is not a PNG, a JPEG or a WebP") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise ParseError(f"the picture is damaged: {error}") from None


def _check_size(width: int, height: int, max_pixels: int) -> None:
    if width * height > max_pixels:
        raise ParseError(f"a picture of {width}x{height} is over the limit of {max_pixels:,} pixels")
    if min(width, height) < _SMALLEST_SIDE:
        raise ParseError(f"a picture of {width}x{height} pixels is too small to show a board")


def _flattened(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        layer = picture if picture.mode == "RGBA" else picture.convert("RGBA")
        picture = Image.new("RGB", picture.size, "white")
        picture.paste(layer, mask=layer)
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def pdf_pages(data: bytes, max_pixels: int) -> Iterator[Callable[[], Array]]:
    """For each page, a function that renders it, so that a bad page costs only itself."""
    with _pdfium, closing(_opened(data)) as document:
        count = len(document)
    if count > MAX_PAGES:
        raise ParseError(f"a PDF of {count:,} pages is over the limit of {MAX_PAGES:,}")
    return (partial(_rendered, data, index, max_pixels) for index in range(count))


def _opened(data: bytes) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise ParseError("the PDF needs a password: save a copy without one") from None
        raise ParseError("the PDF is damaged, and cannot be opened") from None


def _rendered(data: bytes, index: int, max_pixels: int) -> Array:
    # An open document keeps what it has decoded, so each page opens it afresh.
    with _pdfium, closing(_opened(data)) as document:
        try:
            page = document[index]
            for picture in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                width, height = picture.get_px_size()
                _check_size(max(width, _SMALLEST_SIDE), max(height, _SMALLEST_SIDE), max_pixels)
            width, height = page.get_size()
            scale = float(np.sqrt(_PAGE_PIXELS / max(width * height, 1)))
            _check_size(round(width * scale), round(height * scale), MAX_PIXELS)
            return np.array(page.render(scale=scale, rev_byteorder=True).to_numpy()[:, :, :3])
        except pypdfium2.PdfiumError:
            raise ParseError("the page is damaged") from None
