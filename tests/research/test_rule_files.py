import subprocess
import sys
from pathlib import Path

import pytest

from masyu_logic.service import rule_names

from .test_commands import objects, run

SOURCE = Path(__file__).with_name("side_line.py").read_text()
RULE = "import masyu_logic as ml\nclass Mine(ml.Rule):\n    code, name, cost = {}\n"
DEDUCTIONS = "    def deductions(self, grid):\n        return []\n"


def test_a_rule_in_a_file_is_used_however_workers_start(tmp_path):
    # The name is that of another module, and holds nothing that could be imported.
    (path := tmp_path / "random.py").write_text(SOURCE + "\nif __name__ == '__main__':\n    1 / 0\n")
    command = ["trace", "1-2", "--rules", f"standard,{path}", "--json"]
    alone = run(*command, "-j", 1)
    assert "SL" in {row["technique"] for row in objects(alone)}
    start = (
        "import multiprocessing as m; m.set_start_method('spawn'); from masyu_logic.cli import main; main()"
    )
    spawned = subprocess.run(
        [sys.executable, "-c", start, *command, "-j", "2"], capture_output=True, text=True
    )
    assert (spawned.stdout, spawned.returncode) == (alone.stdout, 0)
    assert "an option reads it" in run(*command, "-o", path, status=2).stderr


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("\ndef broken(:\n", "line 2: not valid Python"),
        ("\n\nimport no_such_module\n", "line 3: ModuleNotFoundError"),
        ("raise SystemExit(0)", "line 1: SystemExit"),
        ("x = 1", "defines no subclass"),
        (RULE.format("'M1', 'Mine', 1"), "deductions"),
        (RULE.format("'mine', 'Mine', 1") + DEDUCTIONS, "two capitals or digits"),
    ],
)
def test_a_bad_file_is_told_its_cause(source, said, tmp_path):
    (path := tmp_path / "rule.py").write_text(source)
    message = " ".join(run("trace", 1, "--rules", path, status=2).stderr.split())
    assert said in message
    assert "rule.py" in message


def test_the_service_never_runs_a_file(tmp_path):
    (path := tmp_path / "rule.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    with pytest.raises(ValueError, match="unknown technique"):
        rule_names.rule_set([str(path)], [], {})
    assert not (tmp_path / "ran").exists()
