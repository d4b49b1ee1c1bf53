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
  #cards = [];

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

  /** A card with a `grid` of its own is shown on that. */
  show(grid, cards) {
    const isAnother = String(grid.rows) !== String(this.drawing?.rows);
    this.element.hidden = false;
    this.drawing = new Drawing(grid);
    this.#cards = cards;
    if (isAnother) {
      this.board.showPuzzle(this.drawing);
      this.#camera.fit(this.drawing);
    }
    this.#turnTo(0);
  }

  #turnTo(step) {
    const card = this.#cards[step];
    this.board.showMarks(card.grid ? new Drawing(card.grid) : this.drawing);
    this.board.showAdvice(card);
    this.#card.show(card, step, this.#cards.length);
    this.#camera.reveal(placesOf(card), true);
  }
}
