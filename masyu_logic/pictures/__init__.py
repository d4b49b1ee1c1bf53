"""What :func:`masyu_logic.load` sees in a screenshot, a scan or a PDF."""

from .reading import PictureReading

__all__ = ["PictureReading"]
