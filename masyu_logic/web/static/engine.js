// On the static site, the engine runs in this browser. This loads it, and shows how that is going.

import { showAlert } from "./alerts.js";
import { $, button, html } from "./dom.js";
import "./settings.js";
import { t, worded } from "./words.js";

/** The static site carries its first puzzle, to show before the engine is ready. Under a server, null. */
export const firstGame = $("first-game") && JSON.parse($("first-game").textContent);

/** Fires "failed", and "trying" at each new try. */
export const loading = Object.assign(new EventTarget(), { isDone: !firstGame });

function showProgress(share) {
  $("loading").hidden = false;
  $("loading").querySelector("span").textContent = share < 1 ? t("engine.loading", { percent: Math.floor(100 * share) }) : t("engine.starting");
  $("loading").querySelector("progress").value = share;
}

/** Resolves when the player, or a network that has come back, asks for another try. */
async function showFailure(error) {
  const text = t("engine.failed", { cause: error.message });
  const alert = html("p", { id: "not-loaded", class: "alert", role: "alert" }, text);
  $("loading").hidden = true;
  showAlert(alert);
  loading.dispatchEvent(new Event("failed"));
  await new Promise((resolve) => {
    alert.append(button(html("span", ...worded("engine.retry")), resolve));
    addEventListener("online", resolve, { once: true });
  });
  alert.remove();
  loading.dispatchEvent(new Event("trying"));
}

async function loadEngine() {
  showProgress(0);
  // Only the site has this file. A browser remembers that a module failed, so the retry is a reload.
  const { load } = await import("../masyu.js").catch(async (error) => {
    await showFailure(error);
    await new Promise(() => location.reload());
  });
  for (;;) {
    // When one file fails, the others go on arriving.
    let hasFailed = false;
    try {
      const masyu = await load({ onProgress: (share) => hasFailed || showProgress(share) });
      $("loading").hidden = loading.isDone = true;
      return masyu;
    } catch (error) {
      hasFailed = true;
      await showFailure(error);
      showProgress(0);
    }
  }
}

/** A promise of the library. Under a server, null. */
export const engine = firstGame && loadEngine();
