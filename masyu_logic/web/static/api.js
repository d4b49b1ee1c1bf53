// Calls to the service, and whether it is there. On the static site, the engine in this browser answers them.

import { engine, loading } from "./engine.js";

const HEARTBEAT_MS = 2000;
const PATIENCE_MS = 8000;

/** The service answered, and said no. */
export class Refusal extends Error {
  constructor(problem) {
    super(problem.text);
    this.problem = problem;
  }
}

export class Offline extends Error {
  constructor() {
    super("The server is not answering.");
  }
}

/** For a call whose failure needs no notice. Any other error is the page's own fault. */
export function ignoreExpected(error) {
  if (!(error instanceof Refusal || error instanceof Offline)) throw error;
}

export const connection = Object.assign(new EventTarget(), { online: true });

// Aborted when the server stops answering, so that no call waits for ever.
let lifeline = new AbortController();

function report(online) {
  if (online === connection.online) return;
  connection.online = online;
  if (!online) {
    lifeline.abort();
    lifeline = new AbortController();
  }
  connection.dispatchEvent(new Event("change"));
}

// An engine that could not be loaded is, to the rest of the page, a server that is away.
loading.addEventListener("failed", () => report(false));
loading.addEventListener("trying", () => report(true));

function loadedEngine() {
  const { signal } = lifeline;
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Offline());
    if (!connection.online) return fail();
    signal.addEventListener("abort", fail);
    engine.then(resolve).then(() => signal.removeEventListener("abort", fail));
  });
}

/** Waits for the engine to load. A worker that is lost is replaced, so the call gets one more try. */
async function callEngine(route, body, signal, mayRetry = true) {
  try {
    return await (await loadedEngine()).call(route, body, { signal });
  } catch (error) {
    if (error.code === "worker_lost" && mayRetry) return callEngine(route, body, signal, false);
    throw error.problem ? new Refusal(error.problem) : error;
  }
}

export async function call(route, body, signal) {
  if (engine) return callEngine(route, body, signal);
  let response, answer;
  try {
    response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.any(signal ? [signal, lifeline.signal] : [lifeline.signal]),
    });
    answer = await response.json();
  } catch {
    signal?.throwIfAborted();
    report(false);
    throw new Offline();
  }
  if (["stopping", "worker_lost", "busy"].includes(answer?.error)) {
    report(false);
    throw new Offline();
  }
  report(true);
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** As `call`, but waits for the server to come back. */
export async function callPatiently(route, body) {
  for (;;) {
    try {
      return await call(route, body);
    } catch (error) {
      if (!(error instanceof Offline)) throw error;
      await new Promise((resolve) => connection.addEventListener("change", resolve, { once: true }));
    }
  }
}

export async function watchConnection() {
  if (engine) return;
  if (!document.hidden) {
    const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
    report(await fetch("static/icon.svg", options).then((response) => response.ok, () => false));
  }
  setTimeout(watchConnection, HEARTBEAT_MS);
}
