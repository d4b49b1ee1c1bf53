// Dialogs open on top of one another, so closing one goes back to the one before.

import { $ } from "./dom.js";

const DOUBLE_MS = 500;
const DOUBLE_PIXELS = 30;

let opened = [];
let changes = 0;

export const topDialog = () => opened.findLast((dialog) => dialog.open);

/** Say that what is under the pointer now means something else, so that a double click does not press it. */
export const noteChange = () => (changes += 1);

export function openDialog(id) {
  opened = [...opened.filter((dialog) => dialog.open && dialog !== $(id)), $(id)];
  $(id).close();
  $(id).showModal();
  $(id).dispatchEvent(new Event("opening"));
}

export function closeDialogs() {
  while (topDialog()) topDialog().close();
  $("board").focus({ preventScroll: true });
}

export function moveFocus(by) {
  const controls = [...topDialog().querySelectorAll("button:enabled, input, select, textarea, summary")].filter((one) => one.checkVisibility());
  const at = controls.indexOf(document.activeElement);
  controls.at((at < 0 && by < 0 ? -1 : at + by) % controls.length).focus();
}

/** The second half of a double click or tap is dropped if the first has changed what lies there. */
function dropEchoes() {
  const scene = () => `${topDialog()?.id} ${changes}`;
  let last = null;
  let isEcho = false;
  const drop = (event) => {
    if (!isEcho || (event.type === "click" && !event.detail)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const down = (event) => {
    const isClose = last && event.timeStamp - last.time < DOUBLE_MS && Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_PIXELS;
    isEcho = isClose && last.scene !== scene();
    drop(event);
  };
  const up = ({ x, y, timeStamp }) => isEcho || (last = { x, y, time: timeStamp, scene: scene() });
  addEventListener("pointerdown", down, true);
  addEventListener("pointerup", up, true);
  addEventListener("click", drop, true);
}

export function watchDialogs() {
  dropEchoes();
  addEventListener("click", ({ target, detail }) => {
    const control = target.closest("button");
    if (!control) return;
    // After a mouse click, Enter should still work the pen, and not press the same button again.
    if (detail && !topDialog()) $("board").focus({ preventScroll: true });
    if (control.dataset.open) openDialog(control.dataset.open);
    else if ("close" in control.dataset) control.closest("dialog").close();
  });
}
