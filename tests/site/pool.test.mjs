// The sharing of work, with stand-ins for the workers. A request is the milliseconds that it takes, or "crash".

import assert from "node:assert/strict";
import { test } from "node:test";

const { Pool } = await import(process.env.POOL);
const NEVER = 1e6;

async function started(context, canStart = () => true) {
  const live = new Set();
  const pool = new Pool((hear, fail) => {
    let timer = setTimeout(() => (canStart() ? hear({ ready: true }) : fail(new Error("no memory"))), 5);
    const worker = {
      postMessage({ request }) {
        const message = request === "crash" ? { failure: "fatal" } : { reply: '200"done"' };
        timer = setTimeout(() => hear(message), Number(request) || 0);
      },
      terminate() {
        clearTimeout(timer);
        live.delete(worker);
      },
    };
    live.add(worker);
    return worker;
  });
  context.after(() => pool.close());
  await pool.start();
  return { live, pool, run: (work, request, signal) => pool.run("route", work, request, signal) };
}

const ignored = (promise) => promise.catch(() => {});

test("short requests share one worker, and cancelling one does not end it", async (context) => {
  const { live, run } = await started(context);
  const [first, stop] = [[...live], new AbortController()];
  const cancelled = run("search", 20, stop.signal);
  stop.abort();
  await assert.rejects(cancelled, { name: "AbortError" });
  assert.deepEqual(await Promise.all([run("search", 1), run("instant", 1)]), ["done", "done"]);
  assert.deepEqual([...live], first);
});

test("a hint is answered beside a long deal and a long search, and a move beside any number", async (context) => {
  const { live, run } = await started(context);
  for (const work of ["deal", "deal", "search"]) ignored(run(work, NEVER));
  assert.equal(await run("search", 1), "done");
  for (let count = 0; count < 5; count++) ignored(run("search", NEVER));
  assert.equal(await run("instant", 1), "done");
  assert.equal(live.size, 4);
});

test("a worker that crashes is replaced", async (context) => {
  const { run } = await started(context);
  await assert.rejects(run("search", "crash"), { code: "worker_lost" });
  assert.equal(await run("search", 1), "done");
});

test("with no room for a second worker, a deal fails and hints go on", async (context) => {
  let room = 1;
  const { run } = await started(context, () => room-- > 0);
  await assert.rejects(run("deal", 1), /could not start: no memory/);
  assert.equal(await run("search", 1), "done");
});

test("closing ends the workers and rejects every call", async (context) => {
  const { live, pool, run } = await started(context);
  const calls = [run("search", NEVER), run("search", NEVER)];
  pool.close();
  for (const call of [...calls, run("instant", 1)]) await assert.rejects(call, { code: "stopping" });
  assert.equal(live.size, 0);
});
