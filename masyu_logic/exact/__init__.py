"""The SAT solver, and what it says of a position. It shares no code with the rules. Internal."""
