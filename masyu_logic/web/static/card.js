// The card that shows one sentence at a time, with a key to the marks that the board draws for it.

import { $, html, svg, write } from "./dom.js";
import { pathOf, shapesOf } from "./frames.js";
import { t, translate } from "./words.js";

const LINE = { lines: [[[0, 0], [0, 1]]] };
const CROSS = { crosses: LINE.lines };
const CELL = { cells: [[0, 0.5]] };
const CORNER = { corners: [[0.5, 1]] };
const WALK = { corners: [[0.5, 0.5], [0.5, 1.5]] };

/** A mark of the same role and kind, in the middle of a board of two cells. */
function sample({ role, lines, crosses, corners }) {
  const places = role === "walk" ? WALK : corners?.length ? CORNER : lines?.length ? LINE : crosses?.length ? CROSS : CELL;
  const paths = shapesOf([{ role, ...places }]).map((shape) => pathOf(shape));
  return svg("svg", { class: "board", viewBox: "12 -2 56 44", "aria-hidden": true }, ...paths);
}

export class Card {
  #parts;
  #step = 0;
  #key = "";

  /** `turnTo` is called with the number of the card that the player asks for. */
  constructor(element, turnTo) {
    this.element = element;
    element.classList.add("card");
    element.append($("card-parts").content.cloneNode(true));
    translate(element);
    this.#parts = Object.fromEntries([...element.querySelectorAll("[data-part]")].map((node) => [node.dataset.part, node]));
    // The game's own card is the one that keys and gamepads work.
    if (element.id) for (const [name, node] of Object.entries(this.#parts)) node.id = name;
    this.#parts["step-back"].onclick = () => turnTo(this.#step - 1);
    this.#parts["step-on"].onclick = () => turnTo(this.#step + 1);
  }

  show({ tone = "", code = "", title, text, spoken = "", note = "", marks = [] }, step = 0, count = 1) {
    const parts = this.#parts;
    if (parts["card-text"].textContent !== text) parts["card-body"].scrollTop = 0;
    this.#step = step;
    this.element.dataset.tone = tone;
    parts["card-code"].hidden = !code;
    parts["card-name"].disabled = !code;
    parts["card-name"].dataset.technique = code;
    write(parts["card-code"], code);
    write(parts["card-title"], title);
    write(parts["card-text"], text);
    write(parts["card-spoken"], spoken);
    write(parts["card-note"], note);
    write(parts["step-count"], `${step + 1} / ${count}`);
    parts.stepper.hidden = count < 2;
    parts["step-back"].disabled = step === 0;
    parts["step-on"].disabled = step >= count - 1;
    this.#showKey(new Map(marks.map((mark) => [t(`key.${mark.role}`), mark])));
  }

  #showKey(entries) {
    const key = JSON.stringify([...entries]);
    if (key === this.#key) return;
    this.#key = key;
    this.#parts["card-key"].replaceChildren(...[...entries].map(([label, mark]) => html("li", {}, sample(mark), label)));
  }
}
