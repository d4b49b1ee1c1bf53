// The masyu-logic engine for browsers and Node, with one method for each of the service's routes.

import { ROUTES, VERSION } from "./lib/built.js";
import { MasyuError, Pool } from "./lib/pool.js";
import { workerMaker } from "./lib/start.js";

export { renderMessage } from "./lib/messages.js";
export { drawHint } from "./lib/overlay.js";
export { MasyuError };

export async function load({ base, onProgress, signal } = {}) {
  const pool = new Pool(await workerMaker({ base, onProgress, signal }));
  await pool.start(signal);

  async function call(route, request = {}, { signal } = {}) {
    if (!Object.hasOwn(ROUTES, route)) {
      throw new MasyuError(404, { error: "not_found", text: `there is no route ${route}` });
    }
    return pool.run(route, ROUTES[route], JSON.stringify(request), signal);
  }

  const masyu = { version: VERSION, call, close: () => pool.close() };
  // Sorted, so that a route is made before any that hang from it.
  for (const route of Object.keys(ROUTES).sort()) {
    const names = route.split("/");
    const last = names.pop();
    const owner = names.reduce((parent, name) => (parent[name] ??= {}), masyu);
    owner[last] = (request, options) => call(route, request, options);
  }
  return masyu;
}
