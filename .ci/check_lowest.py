"""Run the quick tests with every dependency at the lowest version that pyproject.toml allows.

Arguments are passed to pytest in place of ``-n auto``.
"""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Users install none of these extras, so their lowest versions promise nothing.
OWN_EXTRAS = ("all", "bench", "dev")
TEST_TOOLS = ["httpx", "hypothesis", "jsonschema", "openpyxl", "pypdf", "pytest", "pytest-xdist"]
# The tests that lean on a library. The others exercise only this package's own code, and take longer.
TESTS = [
    "tests/cli",
    "tests/drawing/test_commands.py",
    "tests/drawing/test_pictures.py",
    "tests/drawing/test_sheets.py",
    "tests/engine/test_exact.py",
    "tests/formats/test_encodings.py",
    "tests/formats/test_workbooks.py",
    "tests/model",
    "tests/pictures/test_files.py",
    "tests/released/test_stored.py",
    "tests/research/test_commands.py",
    "tests/research/test_fit.py",
    "tests/web/test_serving.py",
]


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [listed for name, listed in project["optional-dependencies"].items() if name not in OWN_EXTRAS]
    for requirement in sorted({each for listed in [project["dependencies"], *extras] for each in listed}):
        pinned, count = re.subn(r">=([^,;\s]+)[^;]*", r"==\1", requirement, count=1)
        assert count, f"{requirement} declares no lowest version"
        yield pinned


def main():
    pins = list(lowest_versions())
    print(*pins, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        python = Path(folder, "bin/python")
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
        install = [sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-compile"]
        subprocess.run([*install, *pins, *TEST_TOOLS, "-e", ROOT], check=True)
        # Many tests start a process, which would otherwise compile the libraries afresh.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(Path(folder, "cache"))}
        options = sys.argv[1:] or ["-n", "auto"]
        return subprocess.run([python, "-m", "pytest", "-q", *options, *TESTS], cwd=ROOT, env=env).returncode


if __name__ == "__main__":
    sys.exit(main())
