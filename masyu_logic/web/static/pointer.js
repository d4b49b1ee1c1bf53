// Mouse, stylus and touch on the board.

import { watchGestures } from "./camera.js";
import { areNeighbours, edgeBetween, sameCell } from "./marks.js";

// Distances are in cells, from a cell's centre. A finger gets a larger target for the cell itself.
const EDGE_BEYOND = { mouse: 0.28, pen: 0.28, touch: 0.36, crossing: 0.22 };
// A drag enters a cell only this near its centre, so that a wobble along a border draws nothing.
const ENTERS_WITHIN = 0.42;
const TAP_SLOP = 0.3;
const SAMPLE = 0.1;
// What the first finger drew this soon before the second came down was the start of a pinch.
const PINCH_MS = 700;

const nearestCell = (place) => place.map((value) => Math.round(value) + 0);
const nearestCorner = (place) => place.map((value) => Math.round(value + 0.5) + 0);
const distance = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

/** The edge at a place, unless the place is within `beyond` of a cell's centre. */
function edgeAt(drawing, place, beyond = 0.05) {
  const cell = nearestCell(place);
  if (distance(place, cell) < beyond) return null;
  const [down, right] = [place[0] - cell[0], place[1] - cell[1]];
  const upright = Math.abs(down) > Math.abs(right);
  const other = upright ? [cell[0] + Math.sign(down), cell[1]] : [cell[0], cell[1] + Math.sign(right)];
  return [cell, other].every((end) => drawing.holds(end)) ? edgeBetween(cell, other) : null;
}

export function watchPointer({ session, board, camera, pen }) {
  const { element } = board;
  let drag = null;

  const isGesture = watchGestures(element, camera, () => {
    if (drag && (performance.now() - drag.since < PINCH_MS || drag.entered <= 2)) drag.stroke.takeBack();
    drag = null;
  });

  /** The cell by which a drag that cut a corner went round it: the one it touched, or else the straight way on. */
  function cornerBetween(from, to) {
    const ways = [[from[0], to[1]], [to[0], from[1]]];
    const isStraight = (way) => drag.before && distance(drag.before, way) === 2;
    return ways.find((way) => drag.touched && sameCell(way, drag.touched)) ?? ways.find(isStraight) ?? ways[0];
  }

  /** A refused line can end the drag at once, so the line comes last. */
  function enter(cell) {
    const { cell: before, stroke } = drag;
    Object.assign(drag, { before, cell, touched: null, entered: drag.entered + 1 });
    if (areNeighbours(cell, before)) stroke.pass(edgeBetween(cell, before));
  }

  function pass(place) {
    const cell = nearestCell(place);
    if (!session.drawing.holds(cell) || sameCell(cell, drag.cell)) return;
    if (areNeighbours(cell, drag.cell)) drag.touched = cell;
    if (distance(place, cell) > ENTERS_WITHIN || (!drag.entered && distance(place, drag.start) < TAP_SLOP)) return;
    if (!drag.entered) pen.hide();
    if (distance(cell, drag.cell) === 1 && !areNeighbours(cell, drag.cell)) enter(cornerBetween(drag.cell, cell));
    if (drag) enter(cell);
  }

  function shade(place) {
    if (!drag.entered && distance(place, drag.start) < TAP_SLOP) return;
    for (const passed of [drag.start, place]) drag.stroke.pass(nearestCorner(passed));
    drag.entered = 1;
  }

  element.addEventListener("pointerdown", (event) => {
    if (isGesture()) return;
    const start = board.placeOf(event);
    const cell = nearestCell(start);
    if (session.isLocked || !session.drawing.holds(cell)) return pen.hide();
    const isRightClick = event.button === 2 || event.ctrlKey;
    const tool = isRightClick ? "cross" : pen.tool;
    const stroke = tool === "shade" ? pen.brush() : pen.stroke(tool === "cross");
    drag = { start, last: start, cell, tool, isRightClick, stroke, entered: 0, since: performance.now() };
    board.showHover(null);
  });

  element.addEventListener("pointermove", (event) => {
    const place = board.placeOf(drag ? camera.follow(event) : event);
    const hovers = event.pointerType === "mouse" && !session.isLocked && ["line", "cross"].includes(pen.tool);
    if (!drag) return board.showHover(hovers && edgeAt(session.drawing, place, EDGE_BEYOND.mouse));
    // A fast drag reports few points, so walk the way between them.
    const { last } = drag;
    const samples = Math.ceil(distance(last, place) / SAMPLE);
    drag.last = place;
    for (let done = 1; drag && done <= samples; done += 1) {
      (drag.tool === "shade" ? shade : pass)(last.map((from, axis) => from + ((place[axis] - from) * done) / samples));
    }
  });

  element.addEventListener("pointerup", (event) => {
    const tap = drag;
    drag = null;
    if (!tap) return;
    if (tap.entered) return session.endStroke?.();
    if (tap.tool === "shade") return tap.stroke.pass(nearestCorner(tap.start));
    const asCross = tap.tool === "cross";
    const edge = pen.tool !== "pearl" && edgeAt(session.drawing, tap.start, EDGE_BEYOND[asCross ? "crossing" : event.pointerType] ?? EDGE_BEYOND.mouse);
    if (edge || tap.isRightClick) pen.hide();
    if (edge) pen.tapEdge(edge, asCross);
    else if (tap.isRightClick) pen.clearCell(tap.cell);
    else pen.tapCell(tap.cell);
  });

  element.onpointercancel = () => (drag = null);
  element.onpointerleave = () => board.showHover(null);
  element.oncontextmenu = (event) => event.preventDefault();
  // A refused line ends the stroke, so that no stray piece is drawn beyond it.
  for (const type of ["refused", "start", "won"]) session.addEventListener(type, () => (drag = null));
}
