"""Fetching the runtime and writing the folder. Stand-ins play npm, so that failures can be arranged."""

import gzip
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

from masyu_logic.cli import main
from masyu_logic.site import engine
from masyu_logic.site.folder import RECORD, read_tree, write_folder
from masyu_logic.site.runtime import ARCHIVES, PYODIDE

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def masyu_site(*arguments):
    result = CliRunner().invoke(main, ["site", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.stderr


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A computer with an empty cache and nothing on PATH. The function returned installs a script as npm."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    def install(script):
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin/npm").write_text(f"#!{sys.executable}\nimport sys\n{script}")
        (tmp_path / "bin/npm").chmod(0o755)

    return install


@pytest.mark.parametrize(
    ("npm", "cause"),
    [
        (None, "npm is needed"),
        (
            "sys.exit('npm error code ETIMEDOUT')",
            "npm could not fetch pyodide@314.0.8 (npm error code ETIMEDOUT)",
        ),
        (f"open(sys.argv[-1] + '/{PYODIDE.file}', 'w').write('other')", "pinned checksum"),
    ],
)
def test_a_runtime_that_cannot_be_fetched_is_explained_and_leaves_nothing(bare, tmp_path, npm, cause):
    if npm:
        bare(npm)
    status, said = masyu_site(tmp_path / "public/masyu")
    assert status == 2
    assert cause in said
    assert not (tmp_path / "public").exists()
    assert not list(tmp_path.glob("cache/*/runtime/*"))


def test_a_copy_on_disk_is_checked_and_needs_neither_npm_nor_node(runtime, bare, tmp_path):
    copy = tmp_path / "copy"
    copy.mkdir()
    assert "run `npm pack pyodide@314.0.8`" in masyu_site(tmp_path / "site", "--runtime", copy)[1]
    for archive in ARCHIVES:
        (copy / archive.file).write_bytes(runtime[archive] + b"!")
    assert "pinned checksum" in masyu_site(tmp_path / "site", "--runtime", copy)[1]
    for archive in ARCHIVES:
        (copy / archive.file).write_bytes(runtime[archive])
    status, said = masyu_site(tmp_path / "site", "--runtime", copy)
    assert (status, "not compiled" in said) == (0, True)
    assert "forbids commercial use" in said
    assert "masyu_logic/__init__.py" in engine.unzipped((tmp_path / "site/engine/packages.zip").read_bytes())


def test_the_site_is_small_and_has_the_page_the_data_and_the_licences(site):
    files = read_tree(site)
    assert sum(len(gzip.compress(data, 6)) for data in files.values()) <= 9e6
    static = {f"static/{name}" for name in read_tree(ROOT / "masyu_logic/web/static")}
    assert static - set(files) == {
        "static/index.html",
        "static/docs.html",
        "static/docs.js",
        "static/docs.css",
    }
    assert {
        f"licences/{name}.txt" for name in ("pyodide", "python", "libraries", "python-sat", "attrs")
    } <= set(files)
    assert b"not allow this software to be used in a commercial" in files["licences/sat-solvers.txt"]
    assert b"Kissat" in files["licences/sat-solvers.txt"]
    assert b"HACL* Contributors" in files["licences/libraries.txt"]
    packed = engine.unzipped(files["engine/packages.zip"])
    assert not [name for name in packed if name.endswith(".ttf") or "/cli/" in name]
    assert (ROOT / "puzzles/catalogue.jsonl").read_bytes() in packed.values()


def test_a_checkout_and_an_installed_wheel_give_the_same_library(tmp_path, monkeypatch):
    from_checkout = engine.library()
    write_folder(tmp_path / "masyu_logic", from_checkout)
    (tmp_path / "masyu_logic" / RECORD).unlink()
    (tmp_path / "pyproject.toml").write_text('[project]\nname = "an-app"')
    monkeypatch.setattr(engine, "PACKAGE", tmp_path / "masyu_logic")
    assert engine.library() == from_checkout


def test_a_new_version_replaces_its_own_files_only(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    write_folder(tmp_path, {"a.js": b"1", "old/b.js": b"1"})
    (tmp_path / "notes.txt").write_text("mine")
    write_folder(tmp_path, {"a.js": b"2", "new/c.js": b"2"})
    assert sorted(os.listdir(tmp_path)) == ["CNAME", "a.js", RECORD, "new", "notes.txt"]
    assert (tmp_path / "a.js").read_text() == "2"
    with pytest.raises(ValueError, match=r"notes\.txt is not part of the site"):
        write_folder(tmp_path, {"notes.txt": b"3"})


@pytest.mark.parametrize("method", ["write_bytes", "rename"])
@pytest.mark.parametrize("is_new", [False, True])
def test_a_failure_leaves_the_folder_as_it_was(tmp_path, monkeypatch, method, is_new):
    if not is_new:
        write_folder(tmp_path / "site", {"a.js": b"1", "b.js": b"1"})
    before, real = (read_tree(tmp_path), sorted(tmp_path.rglob("*"))), getattr(Path, method)

    def failing(path, other):
        if "draft" in path.parts and path.name in ("b.js", "draft"):
            raise OSError(28, "No space left on device")
        return real(path, other)

    monkeypatch.setattr(Path, method, failing)
    with pytest.raises(OSError, match="No space") as raised:
        write_folder(tmp_path / "site", {"a.js": b"2", "b.js": b"2"})
    assert method == "rename" or raised.value.filename == str(tmp_path / "site/b.js")
    assert (read_tree(tmp_path), sorted(tmp_path.rglob("*"))) == before


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("thesis.txt", "", "has other files"),
        (RECORD, "{", "damaged"),
        (RECORD, '{"files": ["../x"]}', "damaged"),
    ],
)
def test_another_kind_of_folder_is_refused_before_anything_is_fetched(bare, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    status, said = masyu_site(tmp_path)
    assert (status, cause in said, os.listdir(tmp_path)) == (2, True, [name])
    assert "is a file" in masyu_site(tmp_path / name)[1]


@pytest.mark.parametrize(("is_new", "renames"), [(True, 0), *((False, count) for count in range(5))])
def test_a_run_that_is_killed_can_be_repeated_and_leaves_no_draft(tmp_path, is_new, renames):
    site, files = tmp_path / "site", {"a.js": b"2", "c.js": b"2", "d.js": b"2"}
    if not is_new:
        write_folder(site, {"a.js": b"1", "b.js": b"1"})
    script = f"""import itertools, os, pathlib, sys
from masyu_logic.site.folder import write_folder
real, counter = pathlib.Path.rename, itertools.count()
pathlib.Path.rename = lambda *paths: os._exit(9) if next(counter) == {renames} else real(*paths)
write_folder(pathlib.Path(sys.argv[1]), {files})"""
    assert subprocess.run([sys.executable, "-c", script, site], cwd=ROOT).returncode == 9
    write_folder(site, files)
    assert (os.listdir(tmp_path), sorted(os.listdir(site))) == (["site"], [*files, RECORD])


@pytest.mark.parametrize("is_new", [True, False])
def test_runs_at_once_on_one_folder_take_turns(tmp_path, is_new):
    site = tmp_path / "site"
    if not is_new:
        write_folder(site, {"old.js": b"0"})
    versions = [{f"{run}/{n}.js": b"1" for n in range(100)} for run in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda files: write_folder(site, files), versions))
    assert read_tree(site).keys() in [{*files, RECORD} for files in versions]
    assert os.listdir(tmp_path) == ["site"]
