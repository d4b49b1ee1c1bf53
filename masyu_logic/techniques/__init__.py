"""The rules, and the bitboard machinery they run on. Internal."""
