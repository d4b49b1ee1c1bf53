"""The manual's examples run, and its pictures are true."""

import doctest
import re
import sys
from pathlib import Path

import pytest

import masyu_logic as ml

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(page for page in DOCS.rglob("*.md") if "_build" not in page.parts)]
FENCED = re.compile(r"^ *(`{3,})(\S*)\n(.*?)^ *\1$", re.MULTILINE | re.DOTALL)

sys.path.append(str(DOCS / "_ext"))

import front_picture  # noqa: E402
import generated  # noqa: E402
from examples import examples  # noqa: E402


def read(page):
    return page.read_text(encoding="utf-8")


def name(page):
    return page.relative_to(ROOT).as_posix()


def pycon_only(text):
    """The page with everything but its examples blanked, so that failures give true line numbers."""
    kept = [""] * (text.count("\n") + 1)
    for block in FENCED.finditer(text):
        if block[2] == "pycon":
            start, lines = text.count("\n", 0, block.start(3)), block[3].splitlines()
            kept[start : start + len(lines)] = lines
    return "\n".join(kept)


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in read(page)], ids=name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, report = read(page), []
    source = pycon_only(text)
    assert source.count(">>> ") == text.count(">>> "), "an example outside a pycon block would never run"
    test = doctest.DocTestParser().get_doctest(source, {"__name__": "__main__"}, name(page), str(page), 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test, out=report.append).failed == 0, "".join(report)


def test_the_index_lists_every_page():
    listed = {line for block in FENCED.finditer(read(DOCS / "index.md")) for line in block[3].splitlines()}
    pages = {page.relative_to(DOCS).with_suffix("").as_posix() for page in PAGES[1:]}
    assert pages - listed == {"index"}


def test_the_front_picture_is_what_the_library_says_today():
    hint = ml.hint(front_picture.POSITION)
    (solution,) = ml.solutions(front_picture.POSITION)
    assert hint.lines
    assert set(hint.lines) <= set(solution.lines)
    assert read(front_picture.FILE) == front_picture.draw(), "run: python docs/_ext/front_picture.py"


def test_the_guide_shows_every_technique_making_a_true_move():
    guide = generated.expand(read(DOCS / "techniques.md"))
    for rule in ml.STANDARD:
        assert f"### {rule.name} ({rule.code})" in guide
        assert rule.idea in guide
        assert rule.proof in guide
        assert examples()[rule.code]
        for number, grid, step in examples()[rule.code]:
            (solution,) = ml.solutions(grid)
            assert grid.rows == ml.catalogue()[number - 1].grid.rows
            assert step.technique == rule.code
            assert step.apply(grid) != grid
            assert set(step.lines) <= set(solution.lines)
            assert set(step.crosses).isdisjoint(solution.lines)
    assert re.findall("<b>(Right|Wrong):", guide) == ["Right", "Wrong", "Wrong"] * 2


def test_the_worked_example_pictures_every_hint_and_the_mistake():
    page = generated.expand(read(DOCS / "worked-example.md"))
    numbers = [int(number) for number in re.findall(r"<b>(\d+)\. ", page)]
    assert len(numbers) > 10
    assert numbers == list(range(1, len(numbers) + 1))
    assert 'class="wrong-line"' in page
    assert generated.MARKER not in page
