"""Sphinx settings. The build needs no network."""

import sys
from pathlib import Path

import masyu_logic

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "masyu-logic"
release = version = masyu_logic.__version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx_click",
    "signatures",
]
exclude_patterns = ["_build"]

myst_enable_extensions = ["colon_fence", "deflist"]
myst_heading_anchors = 3
# Curly quotes and dashes would spoil flags such as --json in the commands' help.
smartquotes = False

autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
napoleon_use_ivar = True
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = "masyu-logic"
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_show_copyright = False
html_show_sourcelink = False
