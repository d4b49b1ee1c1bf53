// A saved game, kept up to date move by move with no engine. The manual's page on the game gives its format.

import { edgesOf } from "./advice.js";
import { Drawing, checkedMarks } from "./marks.js";

const FORMAT = "masyu-game";
export const VERSION = 3;
// The most that the library will read.
const MOST_MOVES = 1000;
const HISTORY_LIMIT = 5000;

const allOf = ({ removed = {}, added = {} }) => [...edgesOf(removed), ...edgesOf(added)];
const reversed = ({ removed, added }) => ({ removed: added, added: removed });
const editOf = ({ removed = {}, added = {} }) => ({ erase: edgesOf(removed), ...added });
const gridOf = (drawing) => ({ rows: drawing.rows, lines: drawing.all("lines"), crosses: drawing.all("crosses") });
const lastEdgeOf = (events) => events.flatMap(allOf).at(-1) ?? null;
const sizeOf = (event) => allOf(event).length + (event.press?.edges.length ?? 0) || 1;

function moveBetween(before, after) {
  const filled = (marks) => Object.fromEntries(Object.entries(marks).filter(([, edges]) => edges.length));
  const sides = Object.entries({ removed: before.beyond(after), added: after.beyond(before) });
  return Object.fromEntries(sides.filter(([, marks]) => edgesOf(marks).length).map(([side, marks]) => [side, filled(marks)]));
}

export function newGame(id, grid) {
  const counts = { hint_allowance: null, hints_used: 0, hint_depth: 0, elapsed: 0, solution_shown: false };
  return { format: FORMAT, version: VERSION, id, grid, ...counts, undo: [], redo: [], history: [] };
}

/** A copy of a game that the page has handed over, if it can be played on from. */
function checked(saved) {
  if (saved?.format !== FORMAT) throw new Error("This is not a saved game.");
  if (saved.version > VERSION) throw new Error(`The game was saved in format version ${saved.version}, and this board reads up to ${VERSION}.`);
  const game = JSON.parse(JSON.stringify(saved));
  const need = (isSound, key) => {
    if (!isSound) throw new Error(`The saved game is damaged, in "${key}".`);
  };
  // Version 1 has no history, so its moves are all that is known.
  if (game.version === 1) game.history = game.undo?.map?.((move) => ({ kind: "move", time: null, ...move }));
  need(Array.isArray(game.grid?.rows), "grid");
  for (const key of ["elapsed", "hints_used"]) need(Number.isFinite(game[key]) && game[key] >= 0, key);
  const board = new Drawing({ rows: game.grid.rows });
  for (const key of ["undo", "redo", "history"]) {
    need(Array.isArray(game[key]) && game[key].every(Boolean), key);
    for (const { removed = {}, added = {} } of game[key]) for (const marks of [removed, added]) checkedMarks(marks, board);
  }
  return { ...game, version: VERSION, grid: { rows: board.rows, ...checkedMarks(game.grid, board) } };
}

export class Logbook {
  #size;
  /** The drag in progress: its name, and the position and the two lists as they were before it. */
  #stroke = null;

  constructor(saved) {
    this.game = checked(saved);
    this.drawing = new Drawing(this.game.grid);
    this.#size = this.game.history.reduce((sum, event) => sum + sizeOf(event), 0);
  }

  /** Where the player is probably looking. */
  get lastEdge() {
    return lastEdgeOf(this.game.history);
  }

  /** The latest hint's last press, if it has not been played, with the position and the last edge when it was asked for. */
  get unplayedHint() {
    const { history, grid } = this.game;
    const press = history.findLast((event) => event.press && event.press.outcome !== "mistake")?.press;
    const asked = history.findLastIndex((event) => event.press?.depth === 1);
    if (press?.outcome !== "hint" || press.depth === 3 || asked < 0) return null;
    const back = history.slice(asked).reverse().map(reversed).map(editOf);
    return { press, grid: gridOf(new Drawing(grid, back)), lastEdge: lastEdgeOf(history.slice(0, asked)) };
  }

  /** Add an event, at the time on the game's clock. */
  note(kind, details = {}) {
    const { history, elapsed } = this.game;
    const event = { kind, time: Math.max(elapsed, history.at(-1)?.time ?? 0), ...details };
    history.push(event);
    for (this.#size += sizeOf(event); this.#size > HISTORY_LIMIT; ) this.#size -= sizeOf(history.shift());
    if (kind !== "check" && kind !== "pause") this.game.hint_depth = event.press?.depth ?? 0;
    return event;
  }

  /** Go to another drawing, and give the event. Each move of one `stroke` is an event, and all of them are one undo. */
  move(after, kind, { stroke, press } = {}) {
    const { game } = this;
    if (!this.drawing.differences(after).length) return null;
    const extend = Boolean(stroke) && stroke === this.#stroke?.name && game.undo !== this.#stroke.undo;
    if (!extend) this.#stroke = { name: stroke, drawing: this.drawing, undo: game.undo, redo: game.redo };
    const { drawing, undo, redo } = this.#stroke;
    const whole = moveBetween(drawing, after);
    // A drag that goes back to its start has changed nothing, not even what can be redone.
    Object.assign(game, allOf(whole).length ? { undo: [...undo, whole].slice(-MOST_MOVES), redo: [] } : { undo, redo });
    return this.#go(after, kind, { ...(extend && { extend }), ...(press && { press }) });
  }

  undo() {
    return this.#turn("undo", "redo", reversed);
  }

  redo() {
    return this.#turn("redo", "undo", (move) => move);
  }

  #turn(from, to, way) {
    const move = this.game[from].at(-1);
    if (!move) return null;
    Object.assign(this.game, { [from]: this.game[from].slice(0, -1), [to]: [...this.game[to], move] });
    this.#stroke = null;
    return this.#go(new Drawing(this.game.grid, [editOf(way(move))]), from);
  }

  #go(after, kind, details) {
    const move = moveBetween(this.drawing, after);
    const ordered = new Set(allOf(move).map(String)).size === 1;
    const event = this.note(kind, { ...move, ...details, ...(ordered && { ordered }) });
    this.drawing = after;
    this.game.grid = gridOf(after);
    return event;
  }
}
