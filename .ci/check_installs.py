"""Install the built wheel, then the git URL, with no extras, and use each from outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LINK = "https://puzz.link/p?masyu/6/5/k200090ai0"
WHERE_INSTALLED = "import masyu_logic; print(masyu_logic.__path__[0])"
CATALOGUE_SIZE = "import masyu_logic; print(len(masyu_logic.catalogue()))"
USES_SITE = """
const masyu = await (await import("./site/masyu.js")).load();
const [grid] = (await masyu.catalogue()).entries;
const { exercises } = await masyu.coach.lesson({ technique: "BW" });
console.log((await masyu.hint({ grid })).kind, exercises.length > 0);
"""


def run(*command, cwd, status=0):
    done = subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=300
    )
    output = done.stdout + done.stderr
    assert done.returncode == status, f"{command} ended with {done.returncode}:\n{output}"
    return output if status else done.stdout.strip()


def check_install(requirement, home):
    home.mkdir()
    run(sys.executable, "-m", "venv", "venv", cwd=home)
    python, masyu = home / "venv/bin/python", home / "venv/bin/masyu"
    run(python, "-m", "pip", "install", requirement, cwd=home)

    package = Path(run(python, "-c", WHERE_INSTALLED, cwd=home))
    assert package.is_relative_to(home), f"it was imported from {package}"
    # Every tracked file: py.typed, the wordings, the font and the web page's assets among them.
    tracked = run("git", "ls-files", cwd=ROOT / "masyu_logic").splitlines()
    assert {"py.typed", "web/static/index.html"} <= set(tracked)
    missing = [name for name in tracked if not (package / name).is_file()]
    assert not missing, f"not installed: {missing}"

    assert json.loads(run(masyu, "hint", LINK, "--json", cwd=home))["kind"] == "hint"
    puzzles = (ROOT / "puzzles/catalogue.jsonl").read_text(encoding="utf-8").splitlines()
    assert int(run(python, "-c", CATALOGUE_SIZE, cwd=home)) == len(puzzles)
    assert json.loads(run(masyu, "hint", "1", "--json", "--language", "ja", cwd=home))["kind"] == "hint"
    assert json.loads(run(masyu, "lessons", "BW", "--json", cwd=home))["exercises"]
    run(masyu, "solve", "1", "--html", "solve.html", cwd=home)
    assert "<svg" in (home / "solve.html").read_text(encoding="utf-8")

    (home / "shot.png").write_bytes(b"\x89PNG")
    for extra, arguments in {
        "pictures": ["hint", "shot.png"],
        "pdf": ["print", "1", "-o", "sheet.pdf"],
        "png": ["render", "1", "-o", "board.png"],
        "web": ["play"],
    }.items():
        said = run(masyu, *arguments, cwd=home, status=2)
        assert f"'{extra}' extra" in said, said
        assert "Traceback" not in said, said
    print(f"{requirement} works")


def check_site(home):
    """The site needs no extra, and takes its data from the installed package."""
    if not shutil.which("npm") and os.environ.get("CI") != "true":
        print("its site was not built, because npm is not on PATH")
        return
    run(home / "venv/bin/masyu", "site", "site", cwd=home)
    assert run("node", "--input-type=module", "--eval", USES_SITE, cwd=home) == "hint true"
    print("its site works")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        # The wheel is built from the source archive, which checks that too.
        run(sys.executable, "-m", "build", "--outdir", folder, cwd=ROOT)
        [wheel] = folder.glob("*.whl")
        check_install(wheel, folder / "wheel")
        check_site(folder / "wheel")
        check_install(f"git+{ROOT.as_uri()}", folder / "git")


if __name__ == "__main__":
    main()
