// Keys on a board.

export const ARROWS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const BUTTONS = {
  h: "hint", a: "other", c: "check", x: "crossing", s: "shading", z: "undo", y: "redo",
  "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", ",": "step-back", ".": "step-on",
};

function actionFor(parts, event) {
  const { pen, camera } = parts;
  const [key, [target]] = [event.key.toLowerCase(), event.composedPath()];
  const press = (id) => id && (() => parts.press(id));
  if (event.altKey || target.closest?.("input, select, textarea, [contenteditable]")) return null;
  if (key === "z" && event.shiftKey) return press("redo");
  if (event.ctrlKey || event.metaKey) return ["z", "y"].includes(key) && press(BUTTONS[key]);
  if (event.key in ARROWS) {
    parts.focus();
    return () => pen.step(ARROWS[event.key], event.shiftKey);
  }
  if (["enter", " "].includes(key)) return !target.closest?.("button, a") && (() => event.repeat || pen.press());
  // A held H would spend the whole allowance.
  if (event.repeat && !["z", "y"].includes(key)) return null;
  return { escape: pen.isDown && (() => pen.lift()), 0: () => camera.fit(), u: () => pen.clearCell() }[key] ?? press(BUTTONS[key]);
}

export function pressKey(parts, event) {
  const action = parts.session.drawing && !parts.host.hasAttribute("paused") && actionFor(parts, event);
  if (!action) return;
  event.preventDefault();
  action();
}
