"""Difficulty. Internal: use the names in `masyu_logic`."""
