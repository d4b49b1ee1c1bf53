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
# Its examples read what its commands write, so tests/site/test_howto.py runs the two together.
STUDY = DOCS / "howto/researcher.md"
FENCED = re.compile(r"^ *(`{3,})(\S*)\n(.*?)^ *\1$", re.MULTILINE | re.DOTALL)

sys.path.append(str(DOCS / "_ext"))

import examples  # noqa: E402
import front_picture  # noqa: E402
import refresh  # noqa: E402

REFRESH = "run: python docs/_ext/refresh.py"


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


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in read(page) and page != STUDY], ids=name)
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


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_and_pictures_lead_to_files_of_the_repository(page):
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", FENCED.sub("", read(page)))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.fixture(scope="module")
def chosen():
    return examples.stored()


def test_the_guide_and_the_pictures_are_current(chosen):
    assert set(chosen) == set(ml.STANDARD.codes), REFRESH
    assert [name(path) for path in refresh.stale(refresh.files(chosen))] == [], REFRESH


def test_the_guide_names_and_pictures_every_technique():
    guide = read(DOCS / "techniques.md")
    for rule in ml.STANDARD:
        section = " ".join(guide.partition(f"### {rule.name} ({rule.code})")[2].partition("\n#")[0].split())
        assert rule.idea in section, REFRESH
        assert rule.proof in section, REFRESH
        assert ".svg)" in section
    assert re.findall("(Right|Wrong):", guide) == ["Right", "Wrong", "Wrong"] * 2


def test_every_pictured_move_is_true(chosen):
    moves = [(grid, step) for found in chosen.values() for grid, step, _ in found]
    for grid, move in [*moves, (front_picture.POSITION, ml.hint(front_picture.POSITION, lines_only=True))]:
        assert move.apply(grid) != grid
        assert ml.solutions(grid, limit=1)
        denials = [grid.with_cross(*edge) for edge in move.lines]
        denials += [grid.with_line(*edge) for edge in move.crosses]
        assert not any(ml.solutions(denial, limit=1) for denial in denials)


@pytest.mark.parametrize("code", ml.STANDARD.codes)
def test_a_technique_can_be_shown_without_the_catalogue(code):
    assert {step.technique for _, step, _ in examples.clearest(examples.in_test_cases(code))} == {code}
