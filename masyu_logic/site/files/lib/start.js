// Finding the engine's files, and starting a worker on them, in a browser or in Node.

import { SIZES } from "./built.js";

const DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "packages.zip"];

// Not an import, which bundlers would try to follow.
const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");

function addresses(base) {
  if (base) return Object.fromEntries(Object.keys(SIZES).map((name) => [name, new URL(`engine/${name}`, base).href]));
  // Each is spelt out, because that is how a bundler finds the files to carry along.
  return {
    "pyodide.js": new URL("../engine/pyodide.js", import.meta.url).href,
    "pyodide.asm.js": new URL("../engine/pyodide.asm.js", import.meta.url).href,
    "pyodide.asm.wasm": new URL("../engine/pyodide.asm.wasm", import.meta.url).href,
    "python_stdlib.zip": new URL("../engine/python_stdlib.zip", import.meta.url).href,
    "packages.zip": new URL("../engine/packages.zip", import.meta.url).href,
  };
}

async function download(urls, onProgress, signal) {
  const total = DATA.reduce((sum, name) => sum + SIZES[name], 0);
  let arrived = 0;
  const one = async (name) => {
    const response = await fetch(urls[name], { signal });
    if (!response.ok) throw new Error(`${urls[name]} could not be loaded (status ${response.status})`);
    const [reader, chunks] = [response.body.getReader(), []];
    for (let chunk; (chunk = (await reader.read()).value); ) {
      chunks.push(chunk);
      arrived += chunk.length;
      onProgress?.(Math.min(1, arrived / total));
    }
    // A host may not know the type of .wasm, and browsers insist on it.
    const blob = new Blob(chunks, { type: name.endsWith(".wasm") ? "application/wasm" : "" });
    // Some hosts answer every unknown address with their front page.
    if (blob.size !== SIZES[name]) throw new Error(`${urls[name]} is missing, or is of another version`);
    return [name, blob];
  };
  return Object.fromEntries(await Promise.all(DATA.map(one)));
}

function inBrowser(base, files, onMessage, onError) {
  const worker = base
    ? new Worker(new URL("lib/worker.js", base), { type: "module" })
    : new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => onError(new Error(event.message ?? "the worker's script could not be loaded"));
  worker.postMessage(files);
  return worker;
}

function inNode(files, onMessage, onError) {
  // The program's own flags, such as --eval, are not meant for the worker.
  const worker = new threads.Worker(new URL("../lib/worker.js", files.urls["packages.zip"]), { execArgv: [] });
  worker.on("message", onMessage).on("error", onError);
  worker.on("exit", () => onError(new Error("the worker ended")));
  worker.postMessage(files);
  return worker;
}

/** A function that starts one more worker, given what to call with its messages and its failure. */
export async function workerMaker({ base, onProgress, signal }) {
  const isNode = typeof Worker === "undefined" || (threads && !globalThis.location);
  if (isNode && !threads) throw new Error("masyu-logic needs Web Workers, or Node.js 20.16 or later");
  if (base) {
    const folder = String(base).replace(/\/?$/, "/");
    const isPath = isNode && !folder.startsWith("file:");
    base = isPath ? process.getBuiltinModule("node:url").pathToFileURL(folder) : new URL(folder, globalThis.location);
  }
  const urls = addresses(base);
  if (isNode) {
    onProgress?.(1);
    return (...listeners) => inNode({ urls }, ...listeners);
  }
  // Downloaded once and kept, so that a later worker needs no network and gets the same version.
  const blobs = await download(urls, onProgress, signal);
  return (...listeners) => inBrowser(base, { urls, blobs }, ...listeners);
}
