// Keys on the board. Dialogs keep the browser's own keys, with the arrows added.

import { moveFocus, openDialog, topDialog } from "./dialogs.js";
import { $ } from "./dom.js";

const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };

export function watchKeyboard(pen, camera) {
  const click = (id) => () => $(id).click();
  const plain = {
    enter: () => pen.press(),
    " ": () => pen.press(),
    escape: () => (pen.isDown ? pen.lift() : openDialog("menu")),
    p: click("pause"),
    h: click("hint"),
    c: click("check"),
    x: click("crossing"),
    s: () => $("shading").hidden || $("shading").click(),
    a: click("other"),
    "+": click("zoom-in"),
    "=": click("zoom-in"),
    "-": click("zoom-out"),
    0: () => camera.fit(),
    u: () => pen.clearCell(),
    z: click("undo"),
    y: click("redo"),
    ",": click("step-back"),
    ".": click("step-on"),
  };

  function actionFor(event) {
    const key = event.key.toLowerCase();
    const direction = ARROWS[event.key];
    const onButton = event.target instanceof HTMLButtonElement;
    if (event.altKey) return null;
    const stepper = topDialog()?.querySelector(`[data-part="${{ ",": "step-back", ".": "step-on" }[key]}"]`);
    if (stepper) return () => stepper.click();
    if (topDialog()) return direction && onButton && (() => moveFocus(["up", "left"].includes(direction) ? -1 : 1));
    if (key === "z" && event.shiftKey) return plain.y;
    if (event.ctrlKey || event.metaKey) return ["z", "y"].includes(key) && plain[key];
    if (direction) {
      $("board").focus({ preventScroll: true });
      return () => pen.step(direction, event.shiftKey);
    }
    if (onButton && ["enter", " "].includes(key)) return null;
    // A held H would spend the whole allowance.
    return event.repeat && !["z", "y"].includes(key) ? null : plain[key];
  }

  // The cursor shows where the focus is.
  addEventListener("keyup", ({ key, target }) => key === "Tab" && target === $("board") && pen.show());
  addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
