// The card that shows one sentence at a time, with a key to the marks that the board draws for it.

import { html, svg, write } from "./dom.js";
import { pathOf, shapesOf } from "./frames.js";
import { cellName } from "./marks.js";

const LINE = { lines: [[[0, 0], [0, 1]]] };
const CROSS = { crosses: LINE.lines };
const CELL = { cells: [[0, 0.5]] };
const CORNER = { corners: [[0.5, 1]] };
const WALK = { corners: [[0.5, 0.5], [0.5, 1.5]] };
const SPOKEN_ROLES = ["focus", "supposed", "follows", "clash", "wrong", "move"];
// More than these are the working so far, which has been heard already.
const MOST_SPOKEN = 6;

/** A later release's pack may have roles that this board neither draws nor has words for. */
const isKnown = ({ role }) => shapesOf([{ role, ...LINE, ...CELL, ...WALK }]).length > 0;

/** A mark of the same role and kind, in the middle of a board of two cells. */
function sample({ role, lines, crosses, corners }) {
  const places = role === "walk" ? WALK : corners?.length ? CORNER : lines?.length ? LINE : crosses?.length ? CROSS : CELL;
  const paths = shapesOf([{ role, ...places }]).map((shape) => pathOf(shape));
  return svg("svg", { class: "board", viewBox: "12 -2 56 44", "aria-hidden": true }, ...paths);
}

/** A sentence says "this pearl", so a screen reader is told where its marks are. */
function placesText(marks, t) {
  const edge = (kind) => (ends) => t(`spoken.${kind}_between`, { from: cellName(ends[0]), to: cellName(ends[1]) });
  const said = ({ role, cells = [], lines = [], crosses = [] }) => {
    const places = [...cells.map(cellName), ...lines.map(edge("line")), ...crosses.map(edge("cross"))];
    return SPOKEN_ROLES.includes(role) && places.length && places.length <= MOST_SPOKEN ? [`${t(`key.${role}`)}: ${places.join(", ")}.`] : [];
  };
  return marks.flatMap(said).join(" ");
}

export class Card {
  /** Called with the number of the card that the player asks for. */
  turnTo = null;
  #parts;
  #step = 0;
  #key = "";

  constructor(parts) {
    this.#parts = parts;
    parts.$("step-back").onclick = () => this.turnTo(this.#step - 1);
    parts.$("step-on").onclick = () => this.turnTo(this.#step + 1);
  }

  show({ tone = "", code = "", title, text, spoken = "", note = "", marks = [] }, step = 0, count = 1) {
    const { $, t, isInGame } = this.#parts;
    this.#parts.translate();
    if ($("card-text").textContent !== text) $("card-body").scrollTop = 0;
    this.#step = step;
    $("card").dataset.tone = tone;
    $("card-code").hidden = !code;
    $("card-name").disabled = !code || !isInGame;
    $("card-name").dataset.technique = code;
    write($("card-code"), code);
    write($("card-title"), title);
    write($("card-text"), text);
    write($("card-places"), placesText(marks, t));
    write($("card-spoken"), spoken);
    write($("card-note"), note);
    write($("step-count"), `${step + 1} / ${count}`);
    $("stepper").hidden = count < 2;
    $("step-back").disabled = step === 0;
    $("step-on").disabled = step >= count - 1;
    this.#showKey(new Map(marks.filter(isKnown).map((mark) => [t(`key.${mark.role}`), mark])));
  }

  #showKey(entries) {
    const key = JSON.stringify([...entries]);
    if (key === this.#key) return;
    this.#key = key;
    this.#parts.$("card-key").replaceChildren(...[...entries].map(([label, mark]) => html("li", {}, sample(mark), label)));
  }
}
