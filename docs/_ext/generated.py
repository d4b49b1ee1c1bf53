"""A Sphinx extension that fills a page with pictures made by the library as the manual is built.

A fenced block marked ``{generated}`` holds one Python expression, which returns Markdown to put in its place.
It sees the names in `figures`, and those that the page's ``pycon`` examples have defined so far, so a
picture always shows what the code above it did.
"""

import contextlib
import doctest
import io
import re
import tempfile

import figures

MARKER = "```{generated}"
_BLOCK = re.compile(r"^```(pycon|\{generated\})\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def expand(page: str) -> str:
    names = {name: getattr(figures, name) for name in figures.__all__}

    def replace(block: re.Match[str]) -> str:
        if block[1] != "pycon":
            return str(eval(block[2], names))
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
            for example in doctest.DocTestParser().get_examples(block[2]):
                if example.exc_msg is None:
                    exec(example.source, names)
        return block[0]

    with tempfile.TemporaryDirectory() as folder:
        return _BLOCK.sub(replace, page)


def _expand_source(app, name, source):
    if MARKER in source[0]:
        source[0] = expand(source[0])


def _always_stale(app, env, added, changed, removed):
    """These pages depend on the library's code, which Sphinx does not watch."""
    return [name for name in env.found_docs if MARKER in env.doc2path(name).read_text(encoding="utf-8")]


def setup(app):
    app.connect("source-read", _expand_source)
    app.connect("env-get-outdated", _always_stale)
    return {"parallel_read_safe": True}
