"""Hints, walkthroughs and the exact solver. Internal: use the names in `masyu_logic`."""
