// What taps and keys do on the editor's board. It takes the place of the Pen, which draws lines.

import { write } from "./dom.js";
import { DIRECTIONS } from "./marks.js";
import { NEXT_PEARL } from "./rows.js";

const EARLIER_PEARL = { ".": "B", B: "W", W: "." };
const TYPED = { w: "W", b: "B", ".": "." };
const BUTTONS = { "<": "step-back", ">": "step-on" };

export class PearlPen {
  tool = "pearl";
  isDown = false;
  #parts;
  #editor;
  #cell = [0, 0];
  #isShown = false;

  constructor(parts) {
    this.#parts = parts;
    this.#editor = parts.session;
    this.#editor.addEventListener("start", () => this.#place(this.#editor.drawing.holds(this.#cell) ? this.#cell : [0, 0], this.#isShown));
    // Before the board's own keys, to which a full stop means the next step and U a right click.
    parts.$("stage").addEventListener("keydown", (event) => this.#key(event));
  }

  get #pearl() {
    return this.#editor.drawing.rows[this.#cell[0]][this.#cell[1]];
  }

  #place(cell, isShown) {
    [this.#cell, this.#isShown] = [cell, isShown];
    this.#parts.board.showCursor(isShown && cell);
  }

  show(cell = this.#cell) {
    this.#place(cell, true);
    this.#parts.camera.reveal({ all: [cell] });
    write(this.#parts.$("spoken"), this.#editor.describe(cell));
  }

  hide() {
    this.#place(this.#cell, false);
  }

  /** A drag places nothing. */
  stroke() {
    return { pass() {}, takeBack() {} };
  }

  tapCell(cell) {
    this.#place(cell, false);
    this.#editor.put(cell, NEXT_PEARL[this.#pearl]);
  }

  /** A right click, which goes through the pearls the other way. */
  clearCell(cell) {
    this.#place(cell, false);
    this.#editor.put(cell, EARLIER_PEARL[this.#pearl]);
  }

  press() {
    this.tapCell(this.#cell);
    this.show();
  }

  step(direction) {
    const next = this.#cell.map((at, axis) => at + DIRECTIONS[direction][axis]);
    this.show(this.#editor.drawing.holds(next) ? next : this.#cell);
  }

  /** On or back in reading order, as far as the board goes. */
  #advance(by) {
    const { width, height } = this.#editor.drawing;
    const at = Math.max(0, Math.min(width * height - 1, this.#cell[0] * width + this.#cell[1] + by));
    this.show([Math.floor(at / width), at % width]);
  }

  #key(event) {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (Object.hasOwn(BUTTONS, key)) this.#parts.press(BUTTONS[key]);
    else if (Object.hasOwn(TYPED, key) || ["backspace", "delete", "u"].includes(key)) {
      if (key === "backspace") this.#advance(-1);
      this.#editor.put(this.#cell, TYPED[key] ?? ".");
      this.#advance(key in TYPED ? 1 : 0);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }
}
