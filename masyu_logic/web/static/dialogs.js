// Dialogs open on top of one another, so closing one goes back to the one before.

import { $ } from "./dom.js";

let opened = [];

export const topDialog = () => opened.findLast((dialog) => dialog.open);

export function openDialog(id) {
  opened = [...opened.filter((dialog) => dialog.open), $(id)];
  $(id).dispatchEvent(new Event("opening"));
  $(id).showModal();
}

export function closeDialogs() {
  while (topDialog()) topDialog().close();
  $("board").focus({ preventScroll: true });
}

export function moveFocus(by) {
  const controls = [...topDialog().querySelectorAll("button:enabled, input, select, textarea")];
  const at = controls.indexOf(document.activeElement);
  controls.at((at < 0 && by < 0 ? -1 : at + by) % controls.length).focus();
}

export function watchDialogs() {
  addEventListener("click", ({ target, detail }) => {
    const control = target.closest("button");
    if (!control) return;
    // After a mouse click, Enter should still work the pen, and not press the same button again.
    if (detail && !topDialog()) $("board").focus({ preventScroll: true });
    if (control.dataset.open) openDialog(control.dataset.open);
    else if ("close" in control.dataset) control.closest("dialog").close();
  });
}
