// The picture of the board. It draws what it is told, and knows no rules.

import { svg } from "./dom.js";
import { CELL, pathOf, shapesOf } from "./frames.js";

const PEARL = 12.5;
const ARM = 3.2;
const MARGIN = 5;
const PATH_COLOURS = 8;
const LAYERS = ["paper", "shading", "under", "hover", "marks", "pearls", "flags", "over", "cursor", "flash"];
const SHEEN = {
  white: [{ cx: 0.36, cy: 0.3, r: 0.8 }, [0.35, "#fff"], [1, "#d9d6d2"]],
  black: [{ cx: 0.34, cy: 0.28, r: 0.7 }, [0, "#76808e"], [0.4, "#272d36"], [1, "#0b0d11"]],
};

let boards = 0;

export const centre = ([row, column]) => [(column + 0.5) * CELL, (row + 0.5) * CELL];
const middle = ([a, b]) => centre([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
const corner = ([row, column]) => [column * CELL, row * CELL];

export const disc = (kind, [cx, cy], r, more) => svg("circle", { class: kind, cx, cy, r, ...more });
const path = (kind, parts) => svg("path", { class: kind, d: parts.join("") });
export const strokes = (kind, edges) => path(kind, edges.map(([a, b]) => `M${centre(a)}L${centre(b)}`));

export function crosses(kind, edges) {
  const side = 2 * ARM;
  return path(kind, edges.map((edge) => `M${middle(edge)}m${-ARM},${-ARM}l${side},${side}m0,${-side}l${-side},${side}`));
}

export function square(kind, cell, inset = 0) {
  const [x, y] = corner(cell);
  const side = CELL - 2 * inset;
  return svg("rect", { class: kind, x: x + inset, y: y + inset, width: side, height: side, rx: 2.5 * inset });
}

/** A broad stroke behind lines, and a blob behind crosses. */
function halo(kind, { lines = [], crosses: crossed = [] }) {
  return path(kind, [...lines.map(([a, b]) => `M${centre(a)}L${centre(b)}`), ...crossed.map((edge) => `M${middle(edge)}h0`)]);
}

export class Board {
  #layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g")]));
  #size = null;
  /** Each board has gradients of its own, since those of a hidden one are not painted. */
  #id = `pearl-${(boards += 1)}`;
  /** The colour of each line's path, so that a path keeps its colour as it grows. */
  #colours = new Map();

  constructor(element) {
    this.element = element;
    element.classList.add("board");
    const stop = ([offset, colour]) => svg("stop", { offset, "stop-color": colour });
    const gradient = ([name, [place, ...stops]]) => svg("radialGradient", { id: `${this.#id}-${name}`, ...place }, ...stops.map(stop));
    element.replaceChildren(...Object.entries(SHEEN).map(gradient), ...Object.values(this.#layers));
  }

  put(layer, nodes) {
    const fragment = new DocumentFragment();
    for (const node of nodes) if (node) fragment.append(node);
    this.#layers[layer].replaceChildren(fragment);
  }

  clear() {
    for (const layer of LAYERS) this.put(layer, []);
  }

  /** The row and column under a pointer, with fractions: a cell's centre is a whole number. */
  placeOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [y / CELL - 0.5, x / CELL - 0.5];
  }

  /** The whole board is in view, until a camera says otherwise. */
  showPuzzle(drawing) {
    const { width, height } = (this.#size = drawing);
    this.element.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width * CELL + 2 * MARGIN} ${height * CELL + 2 * MARGIN}`);
    const each = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
    this.clear();
    this.put("paper", [
      svg("rect", { class: "paper", width: width * CELL, height: height * CELL, rx: 6 }),
      path("rules", each(width - 1, (column) => `M${column * CELL},0V${height * CELL}`)),
      path("rules", each(height - 1, (row) => `M0,${row * CELL}H${width * CELL}`)),
    ]);
    this.showPearls(drawing);
  }

  showPearls(drawing) {
    const pearl = (cell, kind) => kind && disc(kind, centre(cell), PEARL, { fill: `url(#${this.#id}-${kind})` });
    this.put("pearls", drawing.cells().map((cell) => pearl(cell, drawing.pearlOn(cell))));
  }

  showMarks(drawing, { solved = false, automatic = [], paths = [], shading = {} } = {}) {
    const [lines, crossed] = [drawing.all("lines"), solved ? [] : drawing.all("crosses")];
    const touched = new Map(crossed.flat().map((cell) => [String(cell), cell]));
    const unused = [...touched.values()].filter((cell) => drawing.isUnused(cell));
    // Each upright line casts a band to the left, and the even-odd rule leaves just the loop's inside.
    const bands = () => lines.filter(([a, b]) => a[1] === b[1]).map(([a]) => `M${centre(a)}v${CELL}H0v${-CELL}z`);
    this.element.classList.toggle("solved", solved);
    this.put("shading", ["inside", "outside"].map((side) => this.#shaded(shading, side)));
    this.put("marks", [
      solved && path("enclosed", bands()),
      ...unused.map((cell) => square("unused", cell)),
      crosses("automatic", automatic.filter((edge) => !drawing.markOn(edge))),
      crosses("crosses", crossed),
      strokes("lines", lines),
      ...this.#coloured(paths, drawing),
    ]);
  }

  /** The loop runs through the cells' centres, so what is inside or outside it is the square round a corner. */
  #shaded(shading, side) {
    const span = (at, cells) => [Math.max(0, at - 0.5) * CELL, Math.min(cells, at + 0.5) * CELL];
    const patch = (key) => {
      const [row, column] = key.split(",").map(Number);
      const [[top, bottom], [left, right]] = [span(row, this.#size.height), span(column, this.#size.width)];
      return `M${left},${top}H${right}V${bottom}H${left}z`;
    };
    return path(`shaded-${side}`, Object.keys(shading).filter((key) => shading[key] === side).map(patch));
  }

  /** The longest paths have the first claim to their old colours, and the others take the least used. */
  #coloured(paths, drawing) {
    const uses = Array(PATH_COLOURS).fill(0);
    const longestFirst = [...paths].sort((a, b) => b.lines.length - a.lines.length);
    const claims = longestFirst.map(({ lines }) => {
      const old = lines.map((edge) => this.#colours.get(String(edge))).find((colour) => colour !== undefined);
      if (old === undefined || uses[old] >= Math.ceil(paths.length / PATH_COLOURS)) return undefined;
      uses[old] += 1;
      return old;
    });
    this.#colours = new Map();
    return longestFirst.map(({ lines }, index) => {
      const colour = claims[index] ?? uses.indexOf(Math.min(...uses));
      if (claims[index] === undefined) uses[colour] += 1;
      for (const edge of lines) this.#colours.set(String(edge), colour);
      return strokes(`path colour-${colour}`, lines.filter((edge) => drawing.markOn(edge) === "lines"));
    });
  }

  showFlags(violations) {
    const ring = (at) => disc("broken", at, 17);
    const flags = {
      loose_end: (at) => disc("loose-end", at, 3.8),
      early_loop: (at) => disc("early", at, 3.4),
      stray_line: (at) => disc("early", at, 3.4),
      branch: ring,
      wrong_white: ring,
      wrong_black: ring,
    };
    this.put("flags", violations.flatMap(({ kind, cells }) => cells.map((cell) => flags[kind]?.(centre(cell)))));
  }

  /** A frame's marks, or a glow behind those that have just been played. */
  showAdvice({ marks = [], played }) {
    const shapes = shapesOf(marks, this.#size);
    const paths = (isUnder) => shapes.filter(({ under = false }) => under === isUnder).map((shape) => pathOf(shape));
    this.element.classList.toggle("explaining", marks.some(({ role }) => role !== "focus" && role !== "wrong"));
    this.put("under", [...paths(true), played && halo("played", played)]);
    this.put("over", paths(false));
  }

  showCursor(cell, isDown) {
    this.put("cursor", [cell && square(isDown ? "cursor down" : "cursor", cell, 2)]);
  }

  showHover(edge) {
    this.put("hover", [edge && strokes("hover", [edge])]);
  }

  flash(cell) {
    this.put("flash", [disc("refused", centre(cell), 19)]);
  }
}
