"""What a rule sees: the bitboard position, its paths and colours, steps and the budget. Internal."""
