// One Python, answering one request at a time. Its first message says where its files are.

const SERVICE = `
import sys
from masyu_logic.service.answering import Service, warm_up

def answer(route, request):
    status, body, warnings = Service().answer(route, request)
    for warning in warnings:
        print(f"masyu-logic: {warning}", file=sys.stderr)
    return f"{status}{body.decode()}"

warm_up()
answer
`;

const nodePort = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
const port = nodePort ?? globalThis;
const imported = (url) => import(/* webpackIgnore: true */ /* @vite-ignore */ url);

async function start({ urls, blobs }) {
  // webpack makes this a classic worker, which Pyodide refuses by trying this function. It needs only import().
  globalThis.importScripts = undefined;
  const [{ loadPyodide }, module] = await Promise.all([imported(urls["pyodide.js"]), imported(urls["pyodide.asm.js"])]);
  let indexURL = "engine/";
  let packages;
  if (blobs) {
    // Pyodide asks for its files by fixed names, which a bundler changes. It gets these and nothing else.
    globalThis.fetch = async (url) => new Response(blobs[String(url).split("/").pop()]);
    packages = await blobs["packages.zip"].arrayBuffer();
  } else {
    indexURL = process.getBuiltinModule("node:url").fileURLToPath(new URL(".", urls["packages.zip"]));
    packages = process.getBuiltinModule("node:fs").readFileSync(new URL(urls["packages.zip"]));
  }
  const python = await loadPyodide({
    indexURL: blobs ? new URL(indexURL, location).href : indexURL,
    createPyodideModule: module.default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(new Uint8Array(packages), "zip", { extractDir });
  return python.runPython(SERVICE);
}

let answer;

port.addEventListener("message", async ({ data }) => {
  try {
    if (answer) port.postMessage({ reply: answer(data.route, data.request) });
    else {
      answer = await start(data);
      port.postMessage({ ready: true });
    }
  } catch (error) {
    port.postMessage({ failure: String(error?.message ?? error) });
  }
});
