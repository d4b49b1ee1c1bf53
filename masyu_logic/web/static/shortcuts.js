// Keys anywhere on the game's page. Dialogs keep the browser's own keys, with the arrows added.

import { moveFocus, openDialog, stepInDialog, topDialog } from "./dialogs.js";
import { ARROWS, pressKey } from "./keyboard.js";

export function watchShortcuts(parts) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey) return;
    const [direction, step] = [ARROWS[event.key], { ",": "back", ".": "on" }[event.key]];
    const isPlain = !event.ctrlKey && !event.metaKey && !event.repeat;
    if (topDialog()) {
      if (step) return stepInDialog(step);
      if (!direction || !(event.target instanceof HTMLButtonElement)) return;
      moveFocus(["up", "left"].includes(direction) ? -1 : 1);
    } else {
      pressKey(parts, event);
      if (event.defaultPrevented || !isPlain || !["escape", "p"].includes(event.key.toLowerCase())) return;
      openDialog("menu");
    }
    event.preventDefault();
  });
}
