"""How hard each built-in technique is. This one table orders hints and sets the levels."""

COSTS = {
    # One glance at one cell. These share a cost because, in recorded solves, people take the nearest.
    "WC": 1, "BE": 1, "OW": 1, "WP": 1, "BP": 1, "WB": 1, "BB": 1,
    # The same, but giving a cross, which people seldom draw.
    "WT": 2, "DE": 2,
    # A few pearls together, or a path's two ends.
    "W2": 4, "W3": 4, "BW": 4, "EL": 5,
    # Patterns that look one move ahead.
    "WN": 6, "BG": 6, "EP": 6, "BR": 7, "BS": 7, "CW": 8,
    # Arguments about a region, or patterns that look two moves ahead.
    "PP": 10, "CR": 11, "EC": 13, "IO": 13, "SN": 15, "OC": 16, "BN": 17, "CL": 18, "PJ": 18,
    # A what-if costs this, plus LINK_COST for each step of its chain.
    "WI": 20, "NW": 60,
}  # fmt: skip

LINK_COST = 2
