"""A Sphinx extension that tidies two things in autodoc's output."""

import re

from docutils import nodes

# With autodoc_preserve_defaults, an attrs class shows the source of its generated __init__.
_ATTRS_DEFAULT = re.compile(r"attr_dict\['(\w+)'\]\.default")


def _real_defaults(app, what, name, thing, options, signature, returns):
    if not (signature and _ATTRS_DEFAULT.search(signature)):
        return None
    defaults = {field.name: field.default for field in thing.__attrs_attrs__}
    return _ATTRS_DEFAULT.sub(lambda found: repr(defaults[found[1]]), signature), returns


def _real_dashes(app, doctree, name):
    """Sphinx leaves this to smart quotes, which are off."""
    for text in list(doctree.findall(nodes.Text)):
        if text == " -- ":
            text.parent.replace(text, nodes.Text(" – "))


def setup(app):
    app.connect("autodoc-process-signature", _real_defaults)
    app.connect("doctree-resolved", _real_dashes)
    return {"parallel_read_safe": True}
