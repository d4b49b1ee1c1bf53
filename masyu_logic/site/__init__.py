"""Building the static site behind ``masyu site``. Its modules are not part of the Python interface."""
