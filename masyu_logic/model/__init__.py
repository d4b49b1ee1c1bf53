"""Values with no behaviour of their own: the grid, deductions, outcomes and their wording. Internal."""
