"""The catalogue. Internal: use `masyu_logic.catalogue`."""
