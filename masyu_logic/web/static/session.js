// The game in progress. The library's Game decides everything, through the service; this keeps its latest
// answer and a queue of what it has not been told yet. Edits show at once, and wait out a lost server.

import { edgesOf } from "./advice.js";
import { Offline, Refusal, call, callPatiently, connection } from "./api.js";
import { Drawing } from "./marks.js";
import { isRecord, previewOf, shelve, unshelve } from "./records.js";
import { hintAllowance, settings } from "./settings.js";
import { Shading } from "./shading.js";
import { Slot } from "./store.js";
import { StoredAdviser } from "./stored-adviser.js";

const SLOW_MS = 400;
// Edits that another tab has left unsent for this long are taken over, since it may have been closed.
const TAKE_OVER_MS = 3000;
const QUICK = ["game/play", "game/undo", "game/redo", "game/view", "game/follow_hint", "game/note_check"];
const CHECKS = ["mistakes", "coach/why_wrong"];

const isEdit = (request) => request.route === "game/play";

/**
 * Fires "change", "start", "first-move", "won" (with `isFirst`), "refused" (with the problem and the request), "rewound"
 * (with the edges that an undo or a redo changed) and "shelved" (with the key of the game put aside).
 */
export class Session extends EventTarget {
  view = null;
  drawing = null;
  about = {};
  shading = new Shading();
  adviser = new StoredAdviser(this);
  settings = settings;
  thinking = false;
  /** Brings the clock up to this moment, by a call of `tick`. */
  readClock = () => {};

  #slot = new Slot("game", isRecord);
  #queue = [];
  #seconds = 0;
  #counted = {};
  #inFlight = null;
  #lastStroke = null;
  /** The view on show until the engine has read the game. Requests wait in the queue until it is replaced. */
  #preview = null;
  /** Set while the queue is another tab's, which this one shows but does not send. */
  #following = null;

  constructor() {
    super();
    connection.addEventListener("change", () => (this.#following ? this.#waitForOtherTab() : this.#send()));
    this.#slot.onChange(() => this.view && this.#follow());
  }

  get elapsed() {
    return this.view.game.elapsed + this.#seconds;
  }

  get idle() {
    return this.#queue.length === 0 && !this.#preview;
  }

  get isOnline() {
    return connection.online;
  }

  /** With the server away, its last answer may be about an older drawing. */
  get isCurrent() {
    return this.idle || connection.online;
  }

  get isLocked() {
    return !this.view || this.view.solved;
  }

  /** Whether a request of one of these routes is still to be answered. */
  awaits(...routes) {
    return this.#queue.some(({ route }) => routes.includes(route));
  }

  /** Open the stored game, or else the record given as `otherwise`. False if there is none that can be read. */
  async resume(otherwise = null) {
    const record = this.#slot.read() ?? otherwise;
    const opened = Boolean(record) && (await this.#open(record));
    if (opened && this.#slot.isStale) this.#follow();
    return opened;
  }

  async #follow() {
    const [view, own, record] = [this.view, this.#record(), this.#slot.read()];
    if (record && !(await this.#open(record, true))) this.#adopt(view, own);
  }

  #waitForOtherTab() {
    clearTimeout(this.#following);
    this.#following = setTimeout(() => (connection.online ? this.#takeOver() : this.#waitForOtherTab()), TAKE_OVER_MS);
  }

  #takeOver() {
    clearTimeout(this.#following);
    this.#following = null;
    this.#send();
  }

  async #open(record, isFollowing = false) {
    const preview = previewOf(record);
    if (isFollowing) this.#waitForOtherTab();
    if (preview) this.#adopt(preview, record, preview);
    try {
      const game = { ...record.game, hint_allowance: hintAllowance() };
      const view = await callPatiently("game/view", { game, language: settings.language });
      if (preview) this.#confirm(preview, view);
      else this.#adopt(view, record);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#slot.protect(error.problem.error === "newer_save", error.message);
      return false;
    }
  }

  async start(grid, about, signal) {
    const view = await call("game/new", { grid, hint_allowance: hintAllowance(), language: settings.language }, signal);
    // A position that arrives finished is nobody's win.
    this.#replace(view, { about, counted: { won: view.solved } });
  }

  async restart() {
    const view = await call("game/restart", { game: this.view.game, language: settings.language });
    this.#replace(view, { about: { ...this.about, restarted: true }, counted: this.#counted }, true);
  }

  /** Go back to a game on the shelf. */
  async restore(record, signal) {
    const game = { ...record.game, hint_allowance: hintAllowance() };
    const view = await call("game/view", { game, language: settings.language }, signal);
    unshelve(record.key);
    this.#replace(view, record);
  }

  /** As what the game goes on the shelf, if it is worth keeping. A won daily puzzle is kept for its review. */
  #kindOnShelf(isRestart) {
    const { can_undo, can_redo, solved, game } = this.view;
    const hasMarks = edgesOf(game.grid).length || this.#edits().length || Object.keys(this.shading.corners).length;
    const hasWork = hasMarks || can_undo || can_redo || game.hints_used;
    if (isRestart) return hasWork && "restarted";
    if (solved) return this.about.date && "won";
    // A numbered or a daily puzzle can be found again, but a dealt or a pasted one cannot.
    return hasWork ? "begun" : !this.about.number && !this.about.date && "untouched";
  }

  /** The game as the shelf would hold it, if it is worth keeping. */
  forShelf(isRestart = false) {
    if (this.view && this.#slot.isStale) this.#follow();
    const shelf = this.view && this.#kindOnShelf(isRestart);
    return shelf ? { ...this.#record(), shelf, key: `${Date.now()} ${Math.random()}` } : null;
  }

  #replace(view, record, isRestart = false) {
    const old = this.forShelf(isRestart);
    if (old) shelve(old);
    this.#adopt(view, record, null, true);
    this.save();
    this.#takeOver();
    if (old && old.shelf !== "won") this.#fire("shelved", old.key);
  }

  #confirm(preview, view) {
    if (preview !== this.#preview) return;
    this.view = view;
    this.#preview = null;
    this.#redraw(false);
    this.#send();
  }

  #adopt(view, record, preview = null, isNew = false) {
    const { about, edits = [], strokes = [], times = [], seconds = 0, counted = {} } = record;
    const isAnother = isNew || String(view.game.grid.rows) !== String(this.view?.game.grid.rows);
    this.#preview = preview;
    this.#inFlight?.abort();
    Object.assign(this, { view, about, shading: new Shading(record) });
    this.#queue = edits.map((body, index) => ({ route: "game/play", body, stroke: strokes[index], time: times[index] }));
    this.#lastStroke = record.lastStroke ?? null;
    this.#seconds = seconds;
    this.#counted = { ...counted };
    this.adviser.adopt(record);
    this.#redraw(isAnother);
    this.#send();
  }

  describe(id, about) {
    if (id !== this.view.game.id) return;
    Object.assign(this.about, about);
    this.changed();
  }

  tick(seconds) {
    if (!this.view.solved) this.#seconds += seconds;
  }

  #record() {
    const { about, shading } = this;
    const [strokes, times] = ["stroke", "time"].map((key) => this.#queue.filter(isEdit).map((request) => request[key]));
    const unsent = { edits: this.#edits(), strokes, times, lastStroke: this.#lastStroke, seconds: this.#seconds };
    const { game, solved } = this.view;
    return { game, solved, about, ...unsent, ...this.adviser.record(), counted: this.#counted, ...shading.record() };
  }

  /** What another tab has stored is never written over unseen. */
  save() {
    if (this.#slot.isStale) this.#follow();
    else this.#slot.write(this.#record());
  }

  /**
   * Draw, cross or erase. Edits with the same `stroke` are undone together. When one is refused, the later
   * ones of its `run` are dropped. A solved board takes no edits.
   */
  edit(body, { stroke, run = stroke, from } = {}) {
    if (this.#slot.isStale) this.#follow();
    if (this.view.solved && !this.awaits("game/undo")) return;
    if (this.thinking || this.#preview) {
      // The player has moved on, so the answer would be about a position that is gone.
      this.#inFlight?.abort();
      this.#queue = this.#queue.filter(isEdit);
    }
    this.adviser.finding = null;
    this.shading.forgetUndone();
    this.#enqueue({ route: "game/play", body, stroke, run, from });
  }

  /** A function that puts the game back as it is now, Redo and the open proof included. Null while it is changing. */
  checkpoint() {
    if (!this.idle) return null;
    const { view, shading, adviser } = this;
    const [{ finding }, restoreShading] = [adviser, shading.checkpoint()];
    return () => {
      // Another tab's game has been adopted since, or nothing was drawn.
      if (shading !== this.shading || (view === this.view && this.idle)) return;
      this.#inFlight?.abort();
      restoreShading();
      this.#seconds = this.elapsed - view.game.elapsed;
      [this.view, this.#queue, this.#lastStroke, adviser.finding] = [view, [], null, finding];
      this.changed();
    };
  }

  /** The length that the game's undo list will have once the queue is answered. */
  get #moves() {
    let [moves, last] = [this.view.game.undo.length, this.#lastStroke];
    for (const { route, stroke } of this.#queue) {
      if (route === "game/undo") moves = Math.max(0, moves - 1);
      else if (route === "game/redo" || (route === "game/play" && (!stroke || stroke !== last))) moves += 1;
      last = stroke;
    }
    return moves;
  }

  /** Shading that is out of sight is left alone. */
  get undoesShading() {
    return settings.shading && !this.view.solved && this.shading.undoesNext(this.#moves);
  }

  get redoesShading() {
    return settings.shading && !this.view.solved && this.shading.redoesNext(this.#moves);
  }

  shade(corner, side, stroke) {
    this.shading.shade(corner, side, stroke, this.#moves);
    this.changed();
  }

  redo() {
    if (!this.redoesShading) return this.ask("game/redo");
    this.shading.redo();
    this.changed();
  }

  undo() {
    if (this.undoesShading) {
      this.shading.undo();
      return this.changed();
    }
    const isWaiting = this.#preview || !connection.online;
    if (!isWaiting || this.#queue.at(-1)?.route !== "game/play") return this.ask("game/undo");
    const before = this.drawing;
    const { stroke } = this.#queue.pop();
    while (stroke && this.#queue.at(-1)?.stroke === stroke) this.#queue.pop();
    this.changed();
    this.#fire("rewound", before.differences(this.drawing));
  }

  /** Queue a request. `then` gets the answer and the whole request, unless the player has drawn on since. */
  ask(route, body = {}, then = null) {
    if (connection.online) this.#enqueue({ route, body, then });
    else this.#fire("refused", { error: new Offline() });
  }

  #edits() {
    return this.#queue.filter(isEdit).map((request) => request.body);
  }

  #enqueue(request) {
    this.readClock();
    this.#queue.push({ ...request, time: this.elapsed });
    this.changed();
    this.#takeOver();
  }

  async #send() {
    if (this.#inFlight || this.#preview || this.#following || this.idle || !connection.online) return;
    const request = this.#queue[0];
    // A request that has waited in the queue keeps the time at which the player made it.
    const seconds = Number.isFinite(request.time) ? Math.max(0, request.time - this.view.game.elapsed) : this.#seconds;
    const { signal } = (this.#inFlight = new AbortController());
    const slow = setTimeout(() => {
      this.thinking = !QUICK.includes(request.route);
      this.#fire("change");
    }, SLOW_MS);
    try {
      const body = this.#bodyOf(request, seconds);
      const answer = await call(request.route, body, signal);
      signal.throwIfAborted();
      this.#queue.shift();
      if (body.game) this.#accept(request, answer, seconds);
      request.then?.(answer, { route: request.route, body });
      if (this.#edits().length) this.adviser.finding = null;
      else if (CHECKS.includes(request.route)) this.#queue.unshift({ route: "game/note_check", body: {}, time: request.time });
    } catch (error) {
      if (!signal.aborted) this.#failed(request, error);
    } finally {
      clearTimeout(slow);
      this.thinking = false;
      this.#inFlight = null;
    }
    if (signal.aborted) this.#fire("change");
    else this.changed();
    this.#send();
  }

  #bodyOf({ route, body, stroke }, seconds) {
    const { language } = settings;
    if (!route.startsWith("game/")) return { ...body, grid: this.view.game.grid, language };
    const game = { ...this.view.game, hint_allowance: hintAllowance() };
    // The adviser knows whether a hint is open, and the game must never take this for the press that plays one.
    if (route === "game/hint") game.hint_depth = body.another ? 1 : 0;
    return { ...body, game, seconds, language, ...(stroke && { extend: stroke === this.#lastStroke }) };
  }

  #accept(request, { outcome: _, ...view }, seconds) {
    const changes = new Drawing(this.view.game.grid).differences(new Drawing(view.game.grid));
    // A stroke that has been drawn back to nothing is no longer the latest move.
    if (view.game.undo.length < this.view.game.undo.length) this.#lastStroke = null;
    else if (changes.length) this.#lastStroke = request.stroke;
    this.view = view;
    this.#seconds = view.solved ? 0 : Math.max(0, this.#seconds - seconds);
    // What a hand does after the winning line, such as the second half of a double click, is not meant.
    if (view.solved && changes.length) this.#queue = this.#queue.filter(({ route }) => route === "game/undo");
    if (changes.length) {
      this.adviser.finding = null;
      if (this.#count("first-move")) this.#fire("first-move");
    }
    if (["game/undo", "game/redo"].includes(request.route)) this.#fire("rewound", changes);
    if (view.won && (changes.length || !this.#counted.won)) this.#fire("won", { isFirst: this.#count("won") });
  }

  #failed(request, error) {
    if (error instanceof Offline) {
      this.#queue = this.#queue.filter(isEdit);
      return;
    }
    if (!(error instanceof Refusal)) throw error;
    this.#queue = this.#queue.slice(1).filter(({ run }) => !run || run !== request.run);
    this.#fire("refused", { error, request });
  }

  /** True the first time in a game, its restarts included. */
  #count(milestone) {
    return !this.#counted[milestone] && (this.#counted[milestone] = true);
  }

  changed() {
    this.save();
    this.#redraw(false);
  }

  #redraw(isAnother) {
    this.drawing = new Drawing(this.view.game.grid, this.#edits());
    if (isAnother) this.#fire("start");
    this.#fire("change");
  }

  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
