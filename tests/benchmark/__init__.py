"""Speed beside two peers: ``python -m tests.benchmark --help``. It measures; it never passes or fails."""
