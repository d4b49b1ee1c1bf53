// Run by engine.py on a folder that holds the runtime. Writes bytecode to its compiled/ folder.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const COMPILE = `
import importlib.util, marshal, sys, zipfile
from pathlib import Path

from masyu_logic.service.answering import Service, warm_up

warm_up()
for route, body in ("catalogue", "{}"), ("generate", '{"width": 5, "height": 5, "time_limit": 30}'):
    reply = Service().answer(route, body)
    assert reply.status == 200, reply.body
in_use = {getattr(module, "__file__", None) for module in list(sys.modules.values())}


def emit(name, path, source):
    # The engine and Pyodide read their own docstrings. The others' are only weight.
    is_read = "masyu_logic" in name or "pyodide" in name
    code = compile(source, path, "exec", dont_inherit=True, optimize=0 if is_read else 2)
    # The header of bytecode that is not checked against a source.
    write(name + "c", memoryview(importlib.util.MAGIC_NUMBER + bytes([1, *[0] * 11]) + marshal.dumps(code)))


standard = next(path for path in sys.path if path.endswith(".zip"))
with zipfile.ZipFile(standard) as archive:
    for name in archive.namelist():
        if f"{standard}/{name}" in in_use:
            emit(f"standard/{name}", f"{standard}/{name}", archive.read(name))
for path in sorted(Path(packages).rglob("*.py")):
    if str(path) in in_use or "masyu_logic" in path.parts:
        emit(f"packages/{path.relative_to(packages)}", str(path), path.read_bytes())
`;

const folder = process.argv[2];
const imported = (name) => import(pathToFileURL(join(folder, name)));

function write(name, data) {
  const path = join(folder, "compiled", name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, data.toJs());
}

try {
  const python = await (await imported("pyodide.js")).loadPyodide({
    indexURL: folder,
    createPyodideModule: (await imported("pyodide.asm.js")).default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    // So that the same source gives the same bytes.
    env: { PYTHONHASHSEED: "0" },
  });
  const packages = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(new Uint8Array(readFileSync(join(folder, "packages.zip"))), "zip", { extractDir: packages });
  python.runPython(COMPILE, { globals: python.toPy({ packages, write }) });
} catch (error) {
  console.error(String(error.message ?? error));
  process.exit(1);
}
