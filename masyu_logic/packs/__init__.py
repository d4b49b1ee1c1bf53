"""Hints worked out beforehand, for apps that ship fixed puzzles and no engine."""

from .writing import make_pack, write_packs

__all__ = ["make_pack", "write_packs"]
