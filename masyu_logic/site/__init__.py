"""Building the static site and the example study. These modules are not part of the Python interface."""
