"""Puzzles from screenshots, scans and PDFs. OpenCV and the rest are imported only when there is one to read."""

from .reading import PictureReading, PictureWarning, is_picture, read_picture

__all__ = ["PictureReading", "PictureWarning", "is_picture", "read_picture"]
