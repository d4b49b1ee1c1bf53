"""Making puzzles. Internal: use `masyu_logic.generate`."""
