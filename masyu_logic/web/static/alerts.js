// Notices above the board. They take room from it, so they wait until no finger is on the page.

import { $ } from "./dom.js";

const fingers = new Set();

/** A notice that is waiting is in the page already, but not yet shown. */
function showWaiting() {
  if (!fingers.size) for (const alert of $("alerts").querySelectorAll(".waiting")) alert.classList.remove("waiting");
}

export function showAlert(alert) {
  alert.classList.add("waiting");
  $("alerts").append(alert);
  showWaiting();
}

function track({ type, pointerId, isPrimary }) {
  if (type === "pointerdown" && isPrimary) fingers.clear();
  fingers[type === "pointerdown" ? "add" : "delete"](pointerId);
  // After the click that the lifted finger makes.
  setTimeout(showWaiting);
}

for (const type of ["pointerdown", "pointerup", "pointercancel"]) addEventListener(type, track, true);
