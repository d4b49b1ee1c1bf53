"""The researcher's how-to, followed from top to bottom in an empty folder. Its study needs npm."""

import doctest
import shlex

import pytest
from click.testing import CliRunner
from PIL import Image

from masyu_logic.cli import main
from tests.test_docs import FENCED, STUDY, read

pytestmark = pytest.mark.slow


def test_every_snippet_runs_in_turn(npm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names, report = read(STUDY), {"__name__": "__main__"}, []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    for block in FENCED.finditer(text):
        if block[2] == "console":
            prompt, program, *arguments = shlex.split(block[3])
            result = CliRunner().invoke(main, arguments, catch_exceptions=False)
            assert (prompt, program, result.exit_code) == ("$", "masyu", 0), result.stderr
        else:
            assert block[2] == "pycon", "this snippet would never run"
            line = text.count("\n", 0, block.start(3))
            test = doctest.DocTestParser().get_doctest(block[3], names, STUDY.name, str(STUDY), line)
            runner.run(test, out=report.append, clear_globs=False)
            names = test.globs
    assert not report, "".join(report)
    assert Image.open("study.png").size == Image.open(STUDY.parents[1] / "_static/study.png").size
