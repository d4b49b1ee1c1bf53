// Drawing a hint over an app's own board, in SVG or on a canvas.

import { CELL, COLOURS, framesOf, pathOf, shapesOf } from "./frames.js";

const SVG = "http://www.w3.org/2000/svg";

/** A hint's frames in one picture: the facts of them all, and the working of the hardest step. */
function atOnce(outcome, depth) {
  const frames = framesOf(outcome);
  if (!outcome?.focus) return frames.flatMap(({ marks }) => marks);
  const focus = { role: "focus", cells: [outcome.focus] };
  if (depth === 1) return [focus];
  const always = depth === 3 ? ["fact", "wrong", "move"] : ["fact", "wrong"];
  const marks = frames.flatMap(({ technique, marks }) =>
    marks.filter(({ role }) => always.includes(role) || (technique === outcome.technique && role !== "focus" && role !== "move")),
  );
  const move = new Set([...outcome.lines, ...outcome.crosses].map(String));
  const besides = (edges = []) => edges.filter((edge) => !move.has(String(edge)));
  const working = (mark) => ({ role: "supposed", lines: besides(mark.lines), crosses: besides(mark.crosses) });
  return [focus, ...marks.map((mark) => (mark.role === "follows" ? working(mark) : mark))];
}

function marksOf(outcome, frame, depth) {
  if (outcome?.marks) return outcome.marks;
  if (frame === undefined || !outcome) return atOnce(outcome, depth);
  const frames = framesOf(outcome);
  if (!Number.isInteger(frame) || !frames.at(frame)) throw new RangeError(`there is no frame ${frame}: this outcome has ${frames.length}, from 0`);
  return frames.at(frame).marks;
}

function paintSvg(target, shapes, colours, transform) {
  target.querySelector(":scope > .masyu-hint")?.remove();
  if (shapes.length === 0) return;
  const group = target.ownerDocument.createElementNS(SVG, "g");
  const attributes = { class: "masyu-hint", transform: `matrix(${transform})`, "pointer-events": "none" };
  for (const [name, value] of Object.entries(attributes)) group.setAttribute(name, value);
  group.append(...shapes.map((shape) => pathOf(shape, colours, target.ownerDocument)));
  target.append(group);
}

function paintCanvas(context, shapes, colours, transform) {
  context.save();
  context.transform(...transform);
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  for (const { ink, path, width, dashes = [], opacity = 1 } of shapes) {
    const colour = colours[ink] ?? COLOURS[ink];
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: width ?? 1, globalAlpha: opacity });
    context.setLineDash(dashes);
    context[width ? "stroke" : "fill"](new Path2D(path));
  }
  context.restore();
}

export function drawHint(target, outcome, { cellSize = CELL, left = 0, top = 0, depth = 3, frame, grid, colours = {} } = {}) {
  if (target?.namespaceURI !== SVG && !target?.fillText) {
    throw new TypeError("drawHint draws in an SVG element, or on a canvas's 2D context");
  }
  const shapes = shapesOf(marksOf(outcome, frame, depth), grid && { width: grid.rows[0].length, height: grid.rows.length });
  const scale = cellSize / CELL;
  (target.fillText ? paintCanvas : paintSvg)(target, shapes, colours, [scale, 0, 0, scale, left, top]);
}
