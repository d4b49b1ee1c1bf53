"""Where release 1.0 kept the catalogue. Its pickles name this package."""
