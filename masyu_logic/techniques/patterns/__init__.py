"""The language in which local patterns are written, its compiler, and the patterns that users draw."""
