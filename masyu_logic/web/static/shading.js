// The player's own colouring of corners. The game knows nothing of it, so its strokes have an undo list of their own.
// Each notes how many of the game's moves lay beneath it, which is how the two lists are taken in turn.

const MOST_STROKES = 100;

export class Shading {
  /** "inside" or "outside" for some corners, by "row,column". */
  corners;
  #done;
  #undone = [];

  constructor({ shading = {}, shadingUndo = [] } = {}) {
    this.corners = { ...shading };
    this.#done = [...shadingUndo];
  }

  record() {
    return { shading: this.corners, shadingUndo: this.#done };
  }

  #set(corner, side) {
    if (side) this.corners[corner] = side;
    else delete this.corners[corner];
  }

  shade(corner, side, stroke, moves) {
    if (this.#done.at(-1)?.stroke !== stroke) this.#done = [...this.#done, { stroke, moves, was: {} }].slice(-MOST_STROKES);
    const { was } = this.#done.at(-1);
    if (!(corner in was)) was[corner] = this.corners[corner] ?? null;
    this.#set(corner, side);
    this.forgetUndone();
  }

  /** A function that puts the shading back as it is now, Redo included. */
  checkpoint() {
    const before = [{ ...this.corners }, [...this.#done], [...this.#undone]];
    return () => ([this.corners, this.#done, this.#undone] = before);
  }

  forgetUndone() {
    this.#undone = [];
  }

  undoesNext(moves) {
    return this.#done.at(-1)?.moves >= moves;
  }

  redoesNext(moves) {
    return this.#undone.at(-1)?.moves <= moves;
  }

  undo() {
    this.#turn(this.#done, this.#undone);
  }

  redo() {
    this.#turn(this.#undone, this.#done);
  }

  #turn(from, to) {
    const { was, ...stroke } = from.pop();
    to.push({ ...stroke, was: Object.fromEntries(Object.keys(was).map((corner) => [corner, this.corners[corner] ?? null])) });
    for (const [corner, side] of Object.entries(was)) this.#set(corner, side);
  }
}
