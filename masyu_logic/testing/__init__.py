"""Checks for the authors of techniques."""

from .soundness import UnsoundRule, assert_sound

__all__ = ["UnsoundRule", "assert_sound"]
