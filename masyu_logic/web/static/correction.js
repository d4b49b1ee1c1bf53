// What was read from a picture, beside the picture, for the player to put right.

import { Board } from "./board.js";
import { openDialog } from "./dialogs.js";
import { $, html, setText } from "./dom.js";
import { DIRECTIONS, Drawing, cellName, edgeBetween } from "./marks.js";
import { NEXT_PEARL, swapped, withPearl } from "./rows.js";
import { t } from "./words.js";

const NEXT_MARK = { undefined: "lines", lines: "crosses", crosses: "erase" };
// In cells. A press further than this from a cell's centre means an edge.
const PEARL_REACH = 0.33;
const PICTURE_PIXELS = 900;

export class Correction {
  #board = new Board($("correction-board"));
  #drawing;
  #doubts;
  #cursor;

  /** `play` takes the corrected grid. `pasteForm` gives the form in which to go on typing it. */
  constructor(play, pasteForm) {
    this.#board.element.onclick = (event) => this.#press(this.#board.placeOf(event));
    this.#board.element.onkeydown = (event) => this.#key(event);
    $("correction-swap").onclick = () => this.#change(swapped(this.#drawing.rows));
    $("correction-play").onclick = () => play(this.#grid());
    $("correction-type").onclick = () => {
      const { text } = pasteForm().elements;
      text.value = this.#drawing.rows.join("\n");
      openDialog(text.closest("dialog").id);
      text.focus();
    };
  }

  show(picture, readings) {
    const choice = $("correction-choice");
    choice.replaceChildren(...readings.map((_, index) => html("option", {}, t("picture.board", { number: index + 1 }))));
    choice.hidden = readings.length === 1;
    choice.onchange = () => {
      const { grid, text, doubts, corners } = readings[choice.selectedIndex];
      [this.#drawing, this.#doubts, this.#cursor] = [new Drawing(grid), doubts, null];
      setText("correction-warning", text ?? "");
      setText("correction-said", "");
      this.#showPicture(picture, corners);
      this.#change(grid.rows);
    };
    choice.onchange();
  }

  /** The board is turned upright, with half a cell around it to show whether a row was missed. */
  #showPicture(picture, corners) {
    const { width, height } = this.#drawing;
    const cell = PICTURE_PIXELS / (Math.max(width, height) + 1);
    const pen = Object.assign($("correction-picture"), { width: cell * (width + 1), height: cell * (height + 1) }).getContext("2d");
    const [[x, y], right, , down] = corners.map(([across, along]) => [across * picture.width, along * picture.height]);
    const fromCells = new DOMMatrix([(right[0] - x) / width, (right[1] - y) / width, (down[0] - x) / height, (down[1] - y) / height, x, y]);
    pen.setTransform(new DOMMatrix().scale(cell).translate(0.5, 0.5).multiply(fromCells.inverse()));
    pen.drawImage(picture, 0, 0);
  }

  #grid() {
    return { rows: this.#drawing.rows, lines: this.#drawing.all("lines"), crosses: this.#drawing.all("crosses") };
  }

  #change(rows, ...edits) {
    this.#drawing = new Drawing({ ...this.#grid(), rows }, edits);
    this.#board.showPuzzle(this.#drawing);
    this.#board.showMarks(this.#drawing);
    this.#board.showAdvice({ marks: [{ role: "focus", cells: this.#doubts }] });
    this.#board.showCursor(this.#cursor);
  }

  #press(place) {
    const cell = place.map((at) => Math.round(at) + 0);
    const [down, right] = place.map((at, axis) => at - cell[axis]);
    if (!this.#drawing.holds(cell)) return;
    if (Math.hypot(down, right) < PEARL_REACH) this.#turnPearl(cell);
    else this.#turnMark(cell, Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right)]);
  }

  #key(event) {
    const way = DIRECTIONS[event.key.replace("Arrow", "").toLowerCase()];
    if (!way && !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    if (!this.#cursor) this.#moveTo(this.#doubts[0] ?? [0, 0]);
    else if (!way) this.#turnPearl(this.#cursor);
    else if (event.shiftKey) this.#turnMark(this.#cursor, way);
    else this.#moveTo([this.#cursor[0] + way[0], this.#cursor[1] + way[1]]);
  }

  #moveTo(cell) {
    if (!this.#drawing.holds(cell)) return;
    this.#board.showCursor((this.#cursor = cell));
    this.#say(cell);
  }

  #say(cell) {
    setText("correction-said", `${cellName(cell)}: ${t(`paste.${this.#drawing.pearlOn(cell) ?? "empty"}`)}`);
  }

  #turnPearl([row, column]) {
    const { rows } = this.#drawing;
    this.#change(withPearl(rows, [row, column], NEXT_PEARL[rows[row][column]]));
    this.#say([row, column]);
  }

  #turnMark(cell, [down, right]) {
    const other = [cell[0] + down, cell[1] + right];
    if (!this.#drawing.holds(other)) return;
    const edge = edgeBetween(cell, other);
    const mark = NEXT_MARK[this.#drawing.markOn(edge)];
    this.#change(this.#drawing.rows, { [mark]: [edge] });
    setText("correction-said", `${edge.map(cellName).join("–")}: ${t(`picture.${mark}`)}`);
  }
}
