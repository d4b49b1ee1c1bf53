// A gamepad with the standard layout, on the board and in dialogs.

import { closeDialogs, moveFocus, openDialog, stepInDialog, topDialog } from "./dialogs.js";
import { DIRECTIONS } from "./marks.js";

const BUTTONS = { 0: "a", 1: "b", 2: "x", 3: "y", 4: "back", 5: "on", 8: "select", 9: "start", 12: "up", 13: "down", 14: "left", 15: "right" };
const FIRST_REPEAT_MS = 380;
const REPEAT_MS = 130;

function adjust(field, by) {
  if (field instanceof HTMLSelectElement) field.selectedIndex = (field.selectedIndex + by + field.length) % field.length;
  else field.stepUp(by);
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

function inDialog(name) {
  const focused = document.activeElement;
  const by = { up: -1, left: -1, down: 1, right: 1 }[name];
  if (["left", "right"].includes(name) && focused.matches("select, [type=number]")) adjust(focused, by);
  else if (by) moveFocus(by);
  else if (["back", "on"].includes(name)) stepInDialog(name);
  else if (name === "a") focused.click();
  else if (name === "b") topDialog().close();
  else if (name === "start") closeDialogs();
}

function onBoard(name, parts) {
  const { pen } = parts;
  if (name in DIRECTIONS) pen.step(name);
  else if (name === "a") pen.press();
  else if (name === "b" && pen.isDown) pen.lift();
  else if (name === "start") openDialog("menu");
  else parts.press({ b: "undo", x: "crossing", y: "hint", select: "other", back: "step-back", on: "step-on" }[name]);
}

export function watchGamepad(parts) {
  const repeatsAt = new Map();
  const pads = () => [...(navigator.getGamepads?.() ?? [])].filter(Boolean);
  let polling = false;

  function poll(now) {
    const connected = pads();
    for (const [index, name] of Object.entries(BUTTONS)) {
      if (!connected.some((pad) => pad.buttons[index]?.pressed)) repeatsAt.delete(name);
      else if (now >= (repeatsAt.get(name) ?? 0)) {
        const wait = repeatsAt.has(name) ? REPEAT_MS : FIRST_REPEAT_MS;
        repeatsAt.set(name, name in DIRECTIONS ? now + wait : Infinity);
        document.body.classList.add("gamepad");
        if (topDialog()) inDialog(name);
        else onBoard(name, parts);
      }
    }
    polling = connected.length > 0;
    if (polling) requestAnimationFrame(poll);
  }

  function begin() {
    if (!polling) poll(performance.now());
  }

  addEventListener("gamepadconnected", begin);
  begin();
}
