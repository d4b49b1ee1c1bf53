// What taps, drags and keys do to the drawing.

import { write } from "./dom.js";
import { DIRECTIONS, areNeighbours, cellName, edgeBetween, sameCell } from "./marks.js";

const NEXT_SIDE = { undefined: "inside", inside: "outside", outside: null };
// Strokes are stored, so a name must not come again in another tab or after a reload.
const newName = () => Math.random().toString(36).slice(2);

export class Pen {
  #parts;
  #session;
  #board;
  #camera;
  #cell = [0, 0];
  #visible = false;
  #run = newName();
  /** Steps that wait for an undo, which may move the pen. */
  #waiting = [];
  /** Whether the pen came to its cell by drawing. */
  #hasDrawn = false;
  isDown = false;
  /** "line", "cross" or "shade". */
  tool = "line";

  constructor(parts) {
    const { session, board, camera } = (this.#parts = parts);
    this.#session = session;
    this.#board = board;
    this.#camera = camera;
    session.addEventListener("start", () => this.#place([0, 0], false, false));
    session.addEventListener("refused", ({ detail: { request } }) => request?.from && this.#place(request.from, this.isDown));
    session.addEventListener("rewound", ({ detail: edges }) => this.#rewind(edges));
    session.addEventListener("change", () => this.#waiting.splice(0).forEach((step) => this.step(...step)));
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

  /** The pen goes along what was undone or redone, if it drew its way to one end of it. Otherwise it is lifted. */
  #rewind(edges) {
    const left = new Set(this.#hasDrawn ? edges : []);
    let cell = this.#cell;
    for (let edge; (edge = [...left].find((ends) => ends.some((end) => sameCell(end, cell)))); left.delete(edge)) {
      cell = edge.find((end) => !sameCell(end, cell));
    }
    this.#place(cell, this.isDown && this.#hasDrawn && left.size === 0, this.#visible);
    this.#camera.reveal({ all: edges.flat() });
  }

  /** Take up a tool, or put it down for the line. */
  toggle(tool) {
    this.tool = this.tool === tool ? "line" : tool;
    this.#parts.$("crossing").setAttribute("aria-pressed", this.tool === "cross");
    this.#parts.$("shading").setAttribute("aria-pressed", this.tool === "shade");
    this.#session.dispatchEvent(new Event("tool"));
    if (!this.#board.element.matches(":focus-visible")) this.hide();
  }

  lift() {
    this.#place(this.#cell, false, this.#visible);
  }

  show() {
    this.#place(this.#cell, this.isDown);
    this.#announce();
  }

  hide() {
    this.#place(this.#cell, false, false);
  }

  /** As a cross, this erases any mark, and crosses out only an empty edge. */
  tapEdge(edge, asCross = this.tool === "cross", from = undefined) {
    const mark = this.#drawing.markOn(edge);
    const erases = asCross ? mark : mark === "lines";
    this.#session.edit({ [erases ? "erase" : asCross ? "crosses" : "lines"]: [edge] }, { from, run: from && this.#run });
  }

  /** Select a cell, or mark the edge to it from the selected neighbour. A second tap lets go, or with Cross marks it unused. */
  tapCell(cell) {
    const isSame = this.isDown && sameCell(cell, this.#cell);
    const isNext = this.isDown && areNeighbours(cell, this.#cell);
    this.#hasDrawn = isNext;
    if (isNext) this.tapEdge(edgeBetween(cell, this.#cell), undefined, this.#cell);
    else this.#run = newName();
    if (isSame && this.tool === "cross" && !this.#drawing.linesAt(cell).length) this.clearCell(cell);
    if (isSame || (isNext && this.tool === "cross")) this.hide();
    else this.#place(cell, true);
  }

  /** Erase a cell's lines; if it has none, mark it unused, or no longer so. */
  clearCell(cell = this.#cell) {
    const [edges, lines] = [this.#drawing.edgesAt(cell), this.#drawing.linesAt(cell)];
    if (lines.length) this.#session.edit({ erase: lines });
    else if (this.#drawing.isUnused(cell)) this.#session.edit({ erase: edges });
    else if (!this.#drawing.pearlOn(cell)) this.#session.edit({ crosses: edges });
  }

  /** A drag, whose `pass` takes each edge in turn. The first decides whether it draws or erases. */
  stroke(asCross) {
    const stroke = newName();
    const kind = asCross ? "crosses" : "lines";
    const trail = [];
    const restore = this.#session.checkpoint?.();
    let erasing;
    const stepBack = () => {
      const { edge, mark } = trail.pop();
      if (mark !== this.#drawing.markOn(edge)) this.#session.edit({ [mark ?? "erase"]: [edge] }, { stroke, run: null });
    };
    const pass = (edge) => {
      if (this.#session.isGiven?.(edge)) return;
      const mark = this.#drawing.markOn(edge);
      erasing ??= asCross ? Boolean(mark) : mark === kind;
      // Going back the way it came puts back what was there.
      if (String(trail.at(-1)?.edge) === String(edge)) return stepBack();
      trail.push({ edge, mark });
      if (erasing ? mark === kind || (asCross && mark) : !mark || (mark === "crosses" && !asCross)) {
        this.#session.edit({ [erasing ? "erase" : kind]: [edge] }, { stroke });
      }
    };
    const takeBack = () => {
      [...trail].forEach(stepBack);
      restore?.();
    };
    return { pass, takeBack };
  }

  /** As `stroke`, for shading corners. The first corner goes to the next side, and the rest follow it. */
  brush() {
    const [stroke, passed, { shading }] = [newName(), new Set(), this.#session];
    const restore = shading.checkpoint();
    let side;
    const pass = (corner) => {
      const [row, column] = corner;
      const key = String(corner);
      if (passed.has(key) || row < 0 || column < 0 || row > this.#drawing.height || column > this.#drawing.width) return;
      if (passed.add(key).size === 1) side = NEXT_SIDE[shading.corners[key]];
      this.#session.shade(key, side, stroke);
    };
    const takeBack = () => {
      restore();
      this.#session.changed();
    };
    return { pass, takeBack };
  }

  /** With Shade on, this shades the corner at the cell's top left. */
  press() {
    if (this.tool === "shade") this.brush().pass(this.#cell);
    this.#run = newName();
    this.#place(this.#cell, this.tool !== "shade" && !this.isDown);
    this.#announce();
  }

  step(direction, isHeld = false) {
    if (this.#session.awaits("game/undo", "game/redo")) return this.#waiting.push([direction, isHeld]);
    const [down, right] = DIRECTIONS[direction];
    const from = this.#cell;
    const next = [from[0] + down, from[1] + right];
    const fits = this.#drawing.holds(next);
    this.#place(fits ? next : from, this.isDown);
    if (fits) this.#hasDrawn = isHeld || this.isDown;
    if (fits && this.#hasDrawn) this.tapEdge(edgeBetween(from, next), undefined, from);
    else this.#run = newName();
    this.#camera.reveal({ all: [this.#cell] });
    this.#announce();
  }

  #announce() {
    const { $, t } = this.#parts;
    const cell = this.#cell;
    const pearl = this.#drawing.pearlOn(cell);
    const marks = Object.entries(DIRECTIONS).map(([name, [down, right]]) => {
      const mark = this.#drawing.markOn(edgeBetween(cell, [cell[0] + down, cell[1] + right]));
      return mark && t(`spoken.${mark}`, { way: t(`spoken.${name}`) });
    });
    const facts = [cellName(cell), pearl && t(`spoken.${pearl}`), ...marks, this.isDown && t("spoken.pen")];
    write($("spoken"), facts.filter(Boolean).join(", "));
  }
}
