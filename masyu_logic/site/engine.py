"""The engine/ folder of the site: Pyodide, and this library's own Python in one archive."""

import io
import re
import shutil
import subprocess
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path

from ..files import naming
from .folder import Files, read_tree
from .runtime import ATTRS, PYODIDE, PYSAT, Runtime

PACKAGE = Path(__file__).parents[1]
# Some hosts serve .mjs with a type that browsers will not run.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
}
# What is left out, as patterns for the start of a path.
_NOT_FOR_BROWSERS = r"(cli|web|site|page|packs|pictures|research|testing|drawing/fonts)/|__main__"
_UNUSED_PYSAT = r"python_sat-|pysat/(examples|allies|integer|vector|pb|process)\b"
# A puzzle engine has no terminal, no network and no old code pages. This makes room for the bytecode.
_UNUSED_STANDARD = (
    r"(_pyrepl|unittest|xmlrpc|wsgiref|sqlite3|pydoc|doctest|pdb|imaplib|smtplib|poplib|ftplib|mailbox"
    r"|optparse|pickletools|http/(cookiejar|server)|logging/(handlers|config))\b"
    r"|encodings/(iso8859|mac_|koi8|cp(?!437|932|1252))"
)
_SECONDS_TO_COMPILE = 600


def engine_files(runtime: Runtime, tell: Callable[[str], object]) -> Files:
    with tarfile.open(fileobj=io.BytesIO(runtime[PYODIDE])) as package:
        files = {new: _member(package, f"package/{old}") for old, new in _PYODIDE_FILES.items()}
    # The map is not shipped, and development servers warn of that.
    files["pyodide.js"] = files["pyodide.js"].partition(b"//# sourceMappingURL=")[0]
    standard = _without(unzipped(files["python_stdlib.zip"]), _UNUSED_STANDARD)
    packages = {
        **_without(unzipped(runtime[PYSAT]), _UNUSED_PYSAT),
        **{name: data for name, data in unzipped(runtime[ATTRS]).items() if name.endswith(".py")},
        **{f"masyu_logic/{name}": data for name, data in _without(library(), _NOT_FOR_BROWSERS).items()},
    }
    if node := shutil.which("node"):
        tell("Compiling the engine.")
        standard, packages = _compiled(node, files, standard, packages)
    else:
        tell("Node.js is not on PATH, so the engine is not compiled in advance and will start more slowly.")
    files |= {"python_stdlib.zip": _zipped(standard), "packages.zip": _zipped(packages)}
    return {f"engine/{name}": data for name, data in files.items()}


def library() -> Files:
    """The package's files as a wheel has them. A checkout keeps some of the data outside the package."""
    files = read_tree(PACKAGE)
    project = PACKAGE.parent / "pyproject.toml"
    settings = tomllib.loads(project.read_text(encoding="utf-8")) if project.is_file() else {}
    if settings.get("project", {}).get("name") != "masyu-logic":
        return files
    for source, target in settings["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"].items():
        path, name = PACKAGE.parent / source, target.removeprefix("masyu_logic/")
        if path.is_dir():
            files |= {f"{name}/{inner}": data for inner, data in read_tree(path).items()}
        else:
            files[name] = path.read_bytes()
    return files


def _compiled(node: str, files: Files, standard: Files, packages: Files) -> tuple[Files, Files]:
    """Bytecode in place of source, which a browser would otherwise compile at every start.

    Only the runtime's own Python can make it, so Pyodide runs here under Node. That tries the engine too.
    """
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        archives = {"python_stdlib.zip": _zipped(standard, 0), "packages.zip": _zipped(packages, 0)}
        for file, data in {**files, **archives, "package.json": b'{"type": "module"}'}.items():
            with naming(scratch / file):
                (scratch / file).write_bytes(data)
        command = [node, str(Path(__file__).with_name("compile.mjs")), name]
        try:
            done = subprocess.run(
                command, capture_output=True, text=True, errors="replace", timeout=_SECONDS_TO_COMPILE
            )
        except subprocess.TimeoutExpired:
            raise OSError(f"Node.js did not compile the engine in {_SECONDS_TO_COMPILE} seconds") from None
        if done.returncode:
            cause = " / ".join(done.stderr.strip().splitlines()[-4:])[-600:]
            raise OSError(f"the engine did not run under Node.js, which must be version 20 or later: {cause}")
        bytecode = read_tree(scratch / "compiled")

    def replaced(sources: Files, folder: str) -> Files:
        found = {name: bytecode.get(f"{folder}/{name}c") for name in sources}
        return {name + "c" if code else name: code or sources[name] for name, code in found.items()}

    return replaced(standard, "standard"), replaced(packages, "packages")


def _member(package: tarfile.TarFile, name: str) -> bytes:
    file = package.extractfile(name)
    assert file
    return file.read()


def _without(files: Mapping[str, bytes], pattern: str) -> Files:
    return {name: data for name, data in files.items() if not re.match(pattern, name)}


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _zipped(files: Files, level: int = 9) -> bytes:
    """With no dates, so that the same files give the same bytes and players download nothing twice."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, level)
    return buffer.getvalue()
