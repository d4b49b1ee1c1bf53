// A <masyu-board> for positions other than the game's: examples, exercises and moments of a review.

import { edgesOf, placesOf } from "./advice.js";
import { html } from "./dom.js";
import { takeOver } from "./element.js";
import { Drawing } from "./marks.js";

/** It is its board's session. The position stays as it was given, under the one stroke that answers it. */
export class Viewer extends EventTarget {
  drawing = null;
  #holder;
  #parts = null;
  #grid;
  #cards;
  #onAnswer = null;
  #edits = [];
  #stroke;

  constructor(holder) {
    super();
    this.#holder = holder;
    holder.classList.add("viewer");
  }

  get pen() {
    return this.#parts?.pen;
  }

  get isLocked() {
    return !this.#onAnswer;
  }

  awaits() {
    return false;
  }

  /** These marks cannot be changed, so a drag along them draws where they end. */
  isGiven(edge) {
    return Boolean(new Drawing(this.#grid).markOn(edge));
  }

  /** With `onAnswer`, the board can be drawn on, and that is called with the new lines and crosses of each stroke. */
  show(grid, cards, onAnswer = null) {
    const isAnother = grid !== this.#grid;
    this.#holder.hidden = false;
    this.#parts ??= this.#build();
    [this.#grid, this.#onAnswer, this.#edits] = [grid, onAnswer, []];
    this.drawing = new Drawing(grid);
    if (isAnother) this.dispatchEvent(new Event("start"));
    this.tell(cards);
  }

  /** Other cards for the same board. A card with a `grid` of its own is shown on that. */
  tell(cards, step = 0) {
    this.#cards = cards;
    this.#turnTo(step);
  }

  edit(edit, { stroke } = {}) {
    if (this.isLocked) return;
    const free = Object.entries(edit).map(([kind, edges]) => [kind, edges.filter((edge) => !this.isGiven(edge))]);
    if (!stroke || stroke !== this.#stroke) this.#edits = [];
    this.#stroke = stroke;
    this.#edits.push(Object.fromEntries(free));
    this.drawing = new Drawing(this.#grid, this.#edits);
    this.#parts.board.showMarks(this.drawing);
    this.#parts.board.showAdvice({});
    if (!stroke) this.endStroke();
  }

  endStroke() {
    const move = this.drawing.beyond(new Drawing(this.#grid));
    if (edgesOf(move).length) this.#onAnswer?.(move);
  }

  #build() {
    const parts = takeOver(this.#holder.appendChild(html("masyu-board")), this);
    parts.$("layout").classList.add("bare");
    parts.$("buttons").hidden = false;
    parts.card.turnTo = (step) => this.#turnTo(step);
    return parts;
  }

  #turnTo(step) {
    const { board, camera } = this.#parts;
    const card = this.#cards[step];
    board.showMarks(card.grid ? new Drawing(card.grid) : this.drawing);
    board.showAdvice(card);
    this.#parts.card.show(card, step, this.#cards.length);
    camera.reveal(placesOf(card), true);
  }
}
