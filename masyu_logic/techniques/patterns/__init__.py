"""The language in which local patterns are written, and its compiler."""
