// The picture of the board. It draws what it is told, and knows no rules.

import { svg } from "./dom.js";

const CELL = 40;
const PEARL = 12.5;
const ARM = 3.2;
const MARGIN = 5;
const LAYERS = ["paper", "under", "hover", "marks", "pearls", "flags", "over", "cursor", "flash"];

const centre = ([row, column]) => [(column + 0.5) * CELL, (row + 0.5) * CELL];
const middle = ([a, b]) => centre([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
const corner = ([row, column]) => [column * CELL, row * CELL];

const disc = (kind, [cx, cy], r) => svg("circle", { class: kind, cx, cy, r });
const path = (kind, parts) => svg("path", { class: kind, d: parts.join("") });
const strokes = (kind, edges) => path(kind, edges.map(([a, b]) => `M${centre(a)}L${centre(b)}`));

function crosses(kind, edges) {
  const side = 2 * ARM;
  return path(kind, edges.map((edge) => `M${middle(edge)}m${-ARM},${-ARM}l${side},${side}m0,${-side}l${-side},${side}`));
}

function square(kind, cell, inset = 0) {
  const [x, y] = corner(cell);
  const side = CELL - 2 * inset;
  return svg("rect", { class: kind, x: x + inset, y: y + inset, width: side, height: side, rx: 2.5 * inset });
}

/** A broad stroke behind lines, and a blob behind crosses. */
function halo(kind, { lines = [], crosses: crossed = [] }) {
  return path(kind, [...lines.map(([a, b]) => `M${centre(a)}L${centre(b)}`), ...crossed.map((edge) => `M${middle(edge)}h0`)]);
}

function pencil(kind, { lines = [], crosses: crossed = [] }) {
  return [strokes(`${kind} pencilled`, lines), crosses(kind, crossed)];
}

function tag(cell, code) {
  const [x, y] = corner(cell);
  const label = svg("text", { x: x + 31, y: y + 3 }, code);
  return svg("g", { class: "tag" }, svg("rect", { x: x + 19, y: y - 3.5, width: 24, height: 13, rx: 5 }), label);
}

export class Board {
  #layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g")]));

  constructor(element) {
    this.element = element;
    element.classList.add("board");
    element.replaceChildren(...Object.values(this.#layers));
  }

  #put(layer, nodes) {
    const fragment = new DocumentFragment();
    for (const node of nodes) if (node) fragment.append(node);
    this.#layers[layer].replaceChildren(fragment);
  }

  /** The row and column under a pointer, with fractions: a cell's centre is a whole number. */
  placeOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [y / CELL - 0.5, x / CELL - 0.5];
  }

  showPuzzle(drawing, { numbered = true } = {}) {
    const { width, height } = drawing;
    const lettering = Math.min(18, 5 + Math.max(width, height) / 2);
    const rim = numbered ? 1.6 * lettering + 2 : MARGIN;
    const [across, down] = [width, height].map((cells) => cells * CELL + rim + MARGIN);
    this.element.setAttribute("viewBox", `${-rim} ${-rim} ${across} ${down}`);
    const sizes = { "--across": across / CELL, "--down": down / CELL, "--rim-size": `${lettering}px` };
    for (const [name, value] of Object.entries(sizes)) this.element.style.setProperty(name, value);

    const each = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
    const number = (text, x, y) => numbered && svg("text", { class: "rim", x, y }, text);
    for (const layer of LAYERS) this.#put(layer, []);
    this.#put("paper", [
      svg("rect", { class: "paper", width: width * CELL, height: height * CELL, rx: 6 }),
      path("rules", each(width - 1, (column) => `M${column * CELL},0V${height * CELL}`)),
      path("rules", each(height - 1, (row) => `M0,${row * CELL}H${width * CELL}`)),
      ...each(width, (column) => number(column, (column - 0.5) * CELL, -rim / 2)),
      ...each(height, (row) => number(row, -rim / 2, (row - 0.5) * CELL)),
    ]);
    const pearl = (cell) => drawing.pearlOn(cell) && disc(drawing.pearlOn(cell), centre(cell), PEARL);
    this.#put("pearls", drawing.cells().map(pearl));
  }

  showMarks(drawing, solved = false) {
    const [lines, crossed] = [drawing.all("lines"), solved ? [] : drawing.all("crosses")];
    const touched = new Map(crossed.flat().map((cell) => [String(cell), cell]));
    const unused = [...touched.values()].filter((cell) => drawing.isUnused(cell));
    // Each upright line casts a band to the left, and the even-odd rule leaves just the loop's inside.
    const bands = () => lines.filter(([a, b]) => a[1] === b[1]).map(([a]) => `M${centre(a)}v${CELL}H0v${-CELL}z`);
    this.element.classList.toggle("solved", solved);
    this.#put("marks", [
      solved && path("enclosed", bands()),
      ...unused.map((cell) => square("unused", cell)),
      crosses("crosses", crossed),
      strokes("lines", lines),
    ]);
  }

  showFlags(violations) {
    const ring = (at) => disc("broken", at, 17);
    const flags = {
      loose_end: (at) => disc("loose-end", at, 3.8),
      early_loop: (at) => disc("early", at, 3.4),
      branch: ring,
      wrong_white: ring,
      wrong_black: ring,
    };
    this.#put("flags", violations.flatMap(({ kind, cells }) => cells.map((cell) => flags[kind]?.(centre(cell)))));
  }

  /** One frame of a hint, as `advice.js` describes it. */
  showAdvice({ focus, code, clash, because = {}, region = [], route = [], supposed, concluded, mistaken, played }) {
    const stops = route.map((stop) => corner(stop.corner));
    const isNear = ([x, y], [u, v]) => Math.max(Math.abs(x - u), Math.abs(y - v)) <= CELL;
    this.#put("under", [
      ...region.map((cell) => square("region", cell)),
      focus && disc(clash ? "spot clash" : "spot", centre(focus), 19),
      halo("lit", because),
      ...(because.pearls ?? []).map((cell) => disc("lit", centre(cell), 16)),
      mistaken && halo("mistaken", mistaken),
      played && halo("played", played),
    ]);
    this.#put("over", [
      ...(supposed ? pencil("supposed", supposed) : []),
      ...(concluded ? pencil("concluded", concluded) : []),
      // A route may leave the board and come back elsewhere.
      path("route", stops.map((stop, index) => `${index && isNear(stop, stops[index - 1]) ? "L" : "M"}${stop}`)),
      ...route.map((stop, index) => disc(`shade ${stop.colour}`, stops[index], 3.4)),
      focus && code && tag(focus, code),
    ]);
  }

  showCursor(cell, isDown) {
    this.#put("cursor", [cell && square(isDown ? "cursor down" : "cursor", cell, 2)]);
  }

  showHover(edge) {
    this.#put("hover", [edge && strokes("hover", [edge])]);
  }

  flash(cell) {
    this.#put("flash", [disc("refused", centre(cell), 19)]);
  }

  /** On a board too large for the window, scroll to the cursor or the hint. */
  reveal(selector) {
    this.element.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
