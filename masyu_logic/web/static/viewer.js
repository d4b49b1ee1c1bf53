// A board with its own card, for positions other than the game's: examples, exercises and moments of a review.

import { placesOf } from "./advice.js";
import { Board } from "./board.js";
import { Camera, watchGestures } from "./camera.js";
import { Card } from "./card.js";
import { html, svg } from "./dom.js";
import { Drawing } from "./marks.js";

export class Viewer {
  drawing = null;
  #camera;
  #card;
  #frames = [];

  constructor(element) {
    this.element = element;
    this.board = new Board(svg("svg"));
    const frame = html("div", {}, this.board.element);
    this.#camera = new Camera(frame, this.board);
    this.#card = new Card(html("section"), (step) => this.#turnTo(step));
    this.isGesture = watchGestures(this.board.element, this.#camera);
    element.classList.add("viewer");
    element.append(frame, this.#card.element);
  }

  show(grid, frames) {
    const isAnother = String(grid.rows) !== String(this.drawing?.rows);
    this.element.hidden = false;
    this.drawing = new Drawing(grid);
    this.#frames = frames;
    if (isAnother) {
      this.board.showPuzzle(this.drawing);
      this.#camera.fit(this.drawing);
    }
    this.board.showMarks(this.drawing);
    this.#turnTo(0);
  }

  #turnTo(step) {
    const frame = this.#frames[step];
    this.board.showAdvice(frame);
    this.#card.show(frame, step, this.#frames.length);
    this.#camera.reveal(placesOf(frame), true);
  }
}
