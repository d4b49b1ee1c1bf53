"""What one request may cost."""

LARGEST_BODY = 2 << 20
LARGEST_BUDGET = 100_000_000
DEFAULT_SECONDS = 10.0
MOST_SECONDS = 30.0
# A search that needs longer than this gives up its place to the easy ones, and starts again with the hard.
QUICK_SECONDS = 0.25
# A worker that overruns its time limit by this much is killed.
GRACE_SECONDS = 5.0
LONGEST_WAIT = 60.0
INSTANT_WORKERS, QUICK_WORKERS, SLOW_WORKERS = 2, 4, 2
