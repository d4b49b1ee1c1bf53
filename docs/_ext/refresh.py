"""Rewrites the parts of the manual that the library makes: the technique guide, and the pictures of boards.

A page marks such a part with ``<!-- generated: EXPRESSION -->`` and ``<!-- end -->``. The expression returns
the Markdown that goes between them. It can use `figures`, `svg`, and the names that the page's ``pycon``
examples have defined so far, so a picture always shows what the code above it did.
"""

import argparse
import contextlib
import doctest
import io
import posixpath
import re
import sys
import tempfile
from pathlib import Path

import examples
import front_picture
from figures import Figures

import masyu_logic as ml
from masyu_logic.drawing import svg

DOCS = Path(__file__).resolve().parents[1]
PICTURES, GUIDE = DOCS / "pictures", DOCS / "techniques.md"
_MARKER = "<!-- generated:"
_BLOCK = re.compile(
    rf"^```pycon\n(?P<code>.*?)^```$|^(?P<opening>{_MARKER}(?P<expression>.*?)-->).*?^<!-- end -->$",
    re.MULTILINE | re.DOTALL,
)


def files(chosen: dict[str, list[examples.Example]]) -> dict[Path, str]:
    """What each generated file should hold."""
    made = {examples.FILE: examples.as_text(chosen), front_picture.FILE: front_picture.draw()}
    for page in sorted(DOCS.rglob("*.md")):
        text = page.read_text(encoding="utf-8")
        if "_build" not in page.relative_to(DOCS).parts and f"\n{_MARKER}" in text:
            figures = Figures(_link(page, PICTURES), "" if page == GUIDE else _link(page, GUIDE), chosen)
            made[page] = _expand(text, {"figures": figures, "svg": svg})
            made |= {PICTURES / name: picture for name, picture in figures.files.items()}
    return made


def stale(made: dict[Path, str]) -> list[Path]:
    """The files that are missing or out of date, and the pictures that no page uses."""
    changed = [path for path in made if not path.exists() or path.read_text(encoding="utf-8") != made[path]]
    return changed + [path for path in PICTURES.glob("*.svg") if path not in made]


def _link(page: Path, target: Path) -> str:
    return posixpath.relpath(target.as_posix(), page.parent.as_posix())


def _expand(page: str, names: dict[str, object]) -> str:
    def replace(block: re.Match[str]) -> str:
        if block["opening"]:
            return f"{block['opening']}\n\n{eval(block['expression'].strip(), names)}\n\n<!-- end -->"
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
            for example in doctest.DocTestParser().get_examples(block["code"]):
                if example.exc_msg is None:
                    exec(example.source, names)
        return block[0]

    # Examples below the last picture cannot affect it, and some are slow.
    head, end, tail = page.rpartition("<!-- end -->")
    with tempfile.TemporaryDirectory() as folder:
        return _BLOCK.sub(replace, head + end) + tail


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fresh", action="store_true", help="choose every technique's examples again")
    chosen = {} if parser.parse_args().fresh else examples.stored()
    for rule in ml.STANDARD:
        if rule.code not in chosen:
            print(f"Looking for an example of {rule.name} ({rule.code})", flush=True)
            chosen[rule.code] = examples.search(rule.code)
    made = files(chosen)
    changed = stale(made)
    PICTURES.mkdir(exist_ok=True)
    for path in changed:
        if path in made:
            path.write_bytes(made[path].encode())
        else:
            path.unlink()
    print(f"Files changed: {len(changed)}")


if __name__ == "__main__":
    # A technique that no small catalogue puzzle shows takes its example from the tests.
    sys.path.append(str(DOCS.parent))
    main()
