// Mouse, stylus and touch on the board.

import { connection } from "./api.js";
import { areNeighbours, edgeBetween, sameCell } from "./marks.js";

// Distances are in cells, from a cell's centre. A finger gets a larger target for the cell itself.
const EDGE_BEYOND = { mouse: 0.28, pen: 0.28, touch: 0.36 };
// A drag enters a cell only this near its centre, so that a wobble along a border draws nothing.
const ENTERS_WITHIN = 0.42;
const TAP_SLOP = 0.3;
const SAMPLE = 0.1;

const nearestCell = (place) => place.map((value) => Math.round(value) + 0);
const distance = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

export function watchPointer(session, board, pen) {
  const { element } = board;
  let drag = null;

  function edgeAt(place, pointerType) {
    const cell = nearestCell(place);
    if (distance(place, cell) < (EDGE_BEYOND[pointerType] ?? EDGE_BEYOND.mouse)) return null;
    const [down, right] = [place[0] - cell[0], place[1] - cell[1]];
    const upright = Math.abs(down) > Math.abs(right);
    const other = upright ? [cell[0] + Math.sign(down), cell[1]] : [cell[0], cell[1] + Math.sign(right)];
    return [cell, other].every((end) => session.drawing.holds(end)) ? edgeBetween(cell, other) : null;
  }

  function pass(place) {
    const cell = nearestCell(place);
    if (!session.drawing.holds(cell) || sameCell(cell, drag.cell) || distance(place, cell) > ENTERS_WITHIN) return;
    if (!drag.moved && distance(place, drag.start) < TAP_SLOP) return;
    if (!drag.moved) pen.hide();
    if (areNeighbours(cell, drag.cell)) drag.mark(edgeBetween(cell, drag.cell));
    Object.assign(drag, { cell, moved: true });
  }

  element.onpointerdown = (event) => {
    // A second finger means a pinch.
    drag = null;
    if (!event.isPrimary || event.button === 1) return;
    const start = board.placeOf(event);
    const cell = nearestCell(start);
    if (!session.drawing.holds(cell)) return pen.hide();
    const asCross = pen.crossing || event.button === 2 || event.ctrlKey;
    drag = { start, last: start, cell, asCross, mark: pen.stroke(asCross), moved: false };
    element.setPointerCapture(event.pointerId);
    board.showHover(null);
  };

  element.onpointermove = (event) => {
    const place = board.placeOf(event);
    if (!drag) return board.showHover(event.pointerType === "mouse" && edgeAt(place, "mouse"));
    // A fast drag reports few points, so walk the way between them.
    const { last } = drag;
    const samples = Math.ceil(distance(last, place) / SAMPLE);
    for (let done = 1; done <= samples; done += 1) {
      pass(last.map((from, axis) => from + ((place[axis] - from) * done) / samples));
    }
    drag.last = place;
  };

  element.onpointerup = (event) => {
    const tap = drag;
    drag = null;
    if (!tap || tap.moved) return;
    const edge = edgeAt(tap.start, event.pointerType);
    if (edge || tap.asCross) pen.hide();
    if (edge) pen.tapEdge(edge, tap.asCross);
    else if (tap.asCross) pen.clearCell(tap.cell);
    else pen.tapCell(tap.cell);
  };

  element.onpointercancel = () => (drag = null);
  element.onpointerleave = () => board.showHover(null);
  element.oncontextmenu = (event) => event.preventDefault();
  // A refused line ends the stroke, so that no stray piece is drawn beyond it.
  for (const type of ["refused", "start", "won"]) session.addEventListener(type, () => (drag = null));
  // So does the notice of a lost server, which moves the board.
  connection.addEventListener("change", () => (drag = null));
}
