// Keeping the static site for use offline, and moving to a new version of it.

import { showAlert } from "./alerts.js";
import { $, button, html } from "./dom.js";
import { engine } from "./engine.js";
import { worded } from "./words.js";

const takeOver = (worker) => worker.postMessage("take over");

function offerUpdate(registration) {
  if ($("update") || !registration.active || !registration.waiting) return;
  const reload = button(html("span", ...worded("update.reload")), () => takeOver(registration.waiting));
  showAlert(html("p", { id: "update", class: "alert news", role: "status" }, html("span", ...worded("update.ready")), reload));
}

export async function keepOffline() {
  const { serviceWorker } = navigator;
  // Browsers have service workers only on HTTPS and on localhost.
  if (!engine || !serviceWorker) return;
  let wasKept = Boolean(serviceWorker.controller);
  serviceWorker.addEventListener("controllerchange", () => {
    // The old version's files are gone, so every tab moves on. Each has stored its game already.
    if (wasKept) location.reload();
    wasKept = true;
  });
  try {
    const earlier = await serviceWorker.getRegistration();
    if (earlier?.scope === new URL(".", location).href && earlier.active && earlier.waiting) takeOver(earlier.waiting);
    // The first time, this waits for the engine, so that its files are downloaded only once.
    if (!wasKept) await engine;
    const registration = await serviceWorker.register("offline.js", { updateViaCache: "none" });
    const watch = () => registration.installing?.addEventListener("statechange", () => offerUpdate(registration));
    registration.addEventListener("updatefound", watch);
    watch();
    offerUpdate(registration);
    // An installed game may stay open for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
  } catch (error) {
    // A private window may refuse, and the game still works online.
    console.warn("The game cannot be kept for use offline.", error);
  }
}
