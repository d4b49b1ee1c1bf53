// What taps, drags and keys do to the drawing.

import { $, setText } from "./dom.js";
import { DIRECTIONS, areNeighbours, cellName, edgeBetween, sameCell } from "./marks.js";

export class Pen {
  #session;
  #board;
  #cell = [0, 0];
  #visible = false;
  isDown = false;
  crossing = false;

  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    session.addEventListener("start", () => this.#place([0, 0], false, false));
  }

  get #drawing() {
    return this.#session.drawing;
  }

  #place(cell, isDown, visible = true) {
    this.#cell = cell;
    this.isDown = isDown;
    this.#visible = visible;
    this.#board.showCursor(visible ? cell : null, isDown);
  }

  toggleCrossing() {
    this.crossing = !this.crossing;
    $("crossing").setAttribute("aria-pressed", this.crossing);
  }

  lift() {
    this.#place(this.#cell, false, this.#visible);
  }

  hide() {
    this.#place(this.#cell, false, false);
  }

  /** As a cross, this erases any mark, and crosses out only an empty edge. */
  tapEdge(edge, asCross = this.crossing) {
    const mark = this.#drawing.markOn(edge);
    const erases = asCross ? mark : mark === "lines";
    this.#session.edit({ [erases ? "erase" : asCross ? "crosses" : "lines"]: [edge] });
  }

  /** Select a cell, join it to the selected neighbour, or let go of it. */
  tapCell(cell) {
    if (this.isDown && sameCell(cell, this.#cell)) return this.hide();
    if (this.isDown && areNeighbours(cell, this.#cell)) this.tapEdge(edgeBetween(cell, this.#cell));
    this.#place(cell, true);
  }

  /** Erase a cell's lines; if it has none, mark it unused, or no longer so. */
  clearCell(cell = this.#cell) {
    const edges = this.#drawing.edgesAt(cell);
    const lines = edges.filter((edge) => this.#drawing.markOn(edge) === "lines");
    if (lines.length) this.#session.edit({ erase: lines });
    else if (this.#drawing.isUnused(cell)) this.#session.edit({ erase: edges });
    else if (!this.#drawing.pearlOn(cell)) this.#session.edit({ crosses: edges });
  }

  /** A function to call with each edge that a drag passes. The first decides whether it draws or erases. */
  stroke(asCross) {
    const id = Symbol("stroke");
    const kind = asCross ? "crosses" : "lines";
    const trail = [];
    let erasing;
    return (edge) => {
      const mark = this.#drawing.markOn(edge);
      erasing ??= asCross ? Boolean(mark) : mark === kind;
      if (String(trail.at(-1)?.edge) === String(edge)) {
        // Going back the way it came puts back what was there.
        const before = trail.pop().mark;
        if (before !== mark) this.#session.edit({ [before ?? "erase"]: [edge] }, id);
        return;
      }
      trail.push({ edge, mark });
      if (erasing ? mark === kind || (asCross && mark) : !mark || (mark === "crosses" && !asCross)) {
        this.#session.edit({ [erasing ? "erase" : kind]: [edge] }, id);
      }
    };
  }

  press() {
    this.#place(this.#cell, !this.isDown);
    this.#announce();
  }

  step(direction, draws = this.isDown) {
    const [down, right] = DIRECTIONS[direction];
    const next = [this.#cell[0] + down, this.#cell[1] + right];
    const fits = this.#drawing.holds(next);
    if (fits && draws) this.tapEdge(edgeBetween(this.#cell, next));
    this.#place(fits ? next : this.#cell, this.isDown);
    this.#board.reveal(".cursor");
    this.#announce();
  }

  #announce() {
    const cell = this.#cell;
    const pearl = this.#drawing.pearlOn(cell);
    const marks = Object.entries(DIRECTIONS).map(([name, [down, right]]) => {
      const mark = this.#drawing.markOn(edgeBetween(cell, [cell[0] + down, cell[1] + right]));
      return mark && `${mark === "lines" ? "line" : "cross"} ${name}`;
    });
    const facts = [cellName(cell), pearl && `${pearl} pearl`, ...marks, this.isDown && "pen down"];
    setText("spoken", facts.filter(Boolean).join(", "));
  }
}
