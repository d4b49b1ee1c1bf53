// Dialogs open on top of one another, so closing one goes back to the one before.

import { $ } from "./dom.js";
import { dropEchoes } from "./echoes.js";
import { partsOf } from "./element.js";

let opened = [];
let changes = 0;

export const topDialog = () => opened.findLast((dialog) => dialog.open);

/** Say that what is under the pointer now means something else, so that a double click does not press it. */
export const noteChange = () => (changes += 1);

/** One entry in the history lies ready for the browser's Back, so that it closes a dialog and stays on the page. */
const catchBack = () => history.state?.isDialog || history.pushState({ isDialog: true }, "");

function goBack({ state }) {
  if (state?.isDialog) return;
  // The dialogs were closed by other means, so the player does want to leave.
  if (!topDialog()) return history.back();
  topDialog().close();
  if (topDialog()) catchBack();
}

export function openDialog(id) {
  opened = [...opened.filter((dialog) => dialog.open && dialog !== $(id)), $(id)];
  $(id).close();
  $(id).showModal();
  catchBack();
  $(id).dispatchEvent(new Event("opening"));
}

export function closeDialogs() {
  while (topDialog()) topDialog().close();
  partsOf($("game")).focus();
}

export function moveFocus(by) {
  const controls = [...topDialog().querySelectorAll("button:enabled, input, select, textarea, summary")].filter((one) => one.checkVisibility());
  const at = controls.indexOf(document.activeElement);
  controls.at((at < 0 && by < 0 ? -1 : at + by) % controls.length).focus();
}

/** Turn the stepper of the top dialog's board "back" or "on". */
export function stepInDialog(way) {
  const board = topDialog().querySelector("masyu-board");
  if (board) partsOf(board).press(`step-${way}`);
}

export function watchDialogs() {
  addEventListener("popstate", goBack);
  dropEchoes(window, () => `${topDialog()?.id} ${changes}`);
  addEventListener("click", ({ target, detail }) => {
    const control = target.closest("button");
    if (!control) return;
    // After a mouse click, Enter should still work the pen, and not press the same button again.
    if (detail && !topDialog()) partsOf($("game")).focus();
    if (control.dataset.open) openDialog(control.dataset.open);
    else if ("close" in control.dataset) control.closest("dialog").close();
  });
}
