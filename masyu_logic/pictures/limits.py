"""What is refused before it is decoded."""

MAX_BYTES = 200 << 20
MAX_PIXELS = 64_000_000
MAX_PAGES = 1000
