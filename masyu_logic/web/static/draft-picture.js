// Drawing what the engine reports of a draft, and the key to it.

import { Board, centre, crosses, disc, square, strokes } from "./board.js";
import { html, svg } from "./dom.js";
import { outline } from "./frames.js";
import { Drawing } from "./marks.js";
import { t } from "./words.js";

const SAMPLE = [0, 0];
const SAMPLE_LINE = [[0, -0.4], [0, 0.4]];

const beside = (cell, across, down) => centre(cell).map((at, axis) => at + [across, down][axis]);
const border = (cells) => svg("path", { class: "open-border", d: outline(cells) });
const SHAPES = {
  open: (cell) => square("open", cell),
  white_fits: (cell) => disc("fits-white", beside(cell, -11, 11), 3.4),
  black_fits: (cell) => disc("fits-black", beside(cell, 11, 11), 3.4),
  needless: (cell) => disc("needless", centre(cell), 16.5),
  hardest: (cell) => square("hardest", cell, 1.5),
};

/** The cells to draw each shape on. */
function placesIn({ open, white_fits, black_fits, needless, focus }) {
  return Object.entries({ open, white_fits, black_fits, needless, hardest: focus && [focus] }).filter(([, cells]) => cells?.length);
}

/** With no report, this takes the last one off. */
export function showReport(board, report) {
  const places = report ? placesIn(report) : [];
  const shapes = (isUnder) => places.filter(([name]) => (name === "open") === isUnder).flatMap(([name, cells]) => cells.map(SHAPES[name]));
  const forced = Object.entries(report?.forced ?? {});
  board.put("shading", [...shapes(true), report && border(report.open)]);
  board.put("marks", forced.flatMap(([level, marks]) => [crosses(`ruled-out ${level}`, marks.crosses), strokes(`forced ${level}`, marks.lines)]));
  board.put("flags", shapes(false));
}

export function keyTo(report) {
  const entry = (shape, viewBox, label) => html("li", {}, svg("svg", { class: "board", viewBox }, shape), label);
  const frames = { white_fits: "-1 21 20 20", black_fits: "21 21 20 20" };
  return [
    ...Object.keys(report.forced).map((level) => entry(strokes(`forced ${level}`, [SAMPLE_LINE]), "0 0 40 40", t(`level.${level}`))),
    ...placesIn(report).map(([name]) => entry(SHAPES[name](SAMPLE), frames[name] ?? "-2 -2 44 44", t(`editor.key.${name}`))),
  ];
}

/** A small picture for a list, with some cells picked out. */
export function thumbnail(rows, cells = []) {
  const board = new Board(svg("svg", { "aria-hidden": true }));
  board.showPuzzle(new Drawing({ rows }));
  board.showAdvice({ marks: [{ role: "focus", cells }] });
  return board.element;
}
