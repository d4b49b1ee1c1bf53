// The game in progress. The library's Game decides everything, through the service; this keeps its latest
// answer and a queue of what it has not been told yet. Edits show at once, and wait out a lost server.

import { framesOf } from "./advice.js";
import { Offline, Refusal, call, callPatiently, connection } from "./api.js";
import { firstGame } from "./engine.js";
import { Drawing } from "./marks.js";
import { hintAllowance, settings } from "./settings.js";
import { Slot } from "./store.js";

const SLOW_MS = 400;

const isEdit = (request) => request.route === "game/play";

function isRecord({ game, about, edits, seconds, advice }) {
  // These throw on malformed data. The game itself is the server's to judge.
  new Drawing({ rows: ["."] }, edits);
  if (advice) framesOf(advice);
  return Boolean(game) && typeof about.title === "string" && Number.isFinite(seconds) && seconds >= 0;
}

/**
 * What can be shown of a stored game before the engine has read it. Null if it might be misread.
 * Only `game` is its own; the rest is as for a game that has just begun.
 */
function previewOf(game) {
  try {
    new Drawing(game.grid).cells();
  } catch {
    return null;
  }
  if (!(game.version <= firstGame.view.game.version && Number.isFinite(game.elapsed))) return null;
  return { ...firstGame.view, game, hints_left: null, violations: [] };
}

/** Fires "change", "start", "refused" (with the problem), "first-move" and "won". */
export class Session extends EventTarget {
  view = null;
  drawing = null;
  about = {};
  /** What the last hint or check said: `{outcome, depth}`. */
  advice = null;
  thinking = false;

  #slot = new Slot("game", "saved game", isRecord);
  #queue = [];
  #seconds = 0;
  #counted = {};
  #inFlight = null;
  #lastStroke = null;
  #revision = 0;
  /** The preview on show while the site's engine loads. Edits wait in the queue until it is replaced. */
  #preview = null;

  constructor() {
    super();
    connection.addEventListener("change", () => this.#send());
    // The tab that is being played in sends its own edits.
    this.#slot.onChange(() => this.resume({ withEdits: false }));
  }

  get elapsed() {
    return this.view.game.elapsed + this.#seconds;
  }

  get idle() {
    return this.#queue.length === 0 && !this.#preview;
  }

  /** Open the stored game, or else the record given as `otherwise`. False if there is none that can be read. */
  async resume({ withEdits = true, otherwise = null } = {}) {
    const stored = this.#slot.read() ?? otherwise;
    if (!stored) return false;
    const record = withEdits ? stored : { ...stored, edits: [] };
    const revision = ++this.#revision;
    const preview = firstGame && (!this.view || this.#preview) && previewOf(record.game);
    if (preview) this.#adopt(preview, record, preview);
    try {
      const view = await callPatiently("game/view", { game: record.game, language: settings.language });
      // Meanwhile, this tab or another may have stored something newer.
      if (preview) this.#confirm(preview, view);
      else if (!this.view || revision === this.#revision) this.#adopt(view, record);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#slot.protect(error.message);
      return false;
    }
  }

  async start(grid, about, signal) {
    const view = await call("game/new", { grid, hint_allowance: hintAllowance() }, signal);
    // A position that arrives finished is nobody's win.
    this.#adopt(view, { about, counted: { won: view.solved } });
    this.save();
  }

  #confirm(preview, view) {
    if (preview !== this.#preview) return;
    this.view = view;
    this.#preview = null;
    this.#redraw(false);
    this.#send();
  }

  #adopt(view, { about, edits = [], seconds = 0, advice = null, counted = {} }, preview = null) {
    this.#preview = preview;
    const isAnother = String(view.game.grid.rows) !== String(this.view?.game.grid.rows);
    this.#inFlight?.abort();
    Object.assign(this, { view, about, advice });
    this.#queue = edits.map((body) => ({ route: "game/play", body }));
    this.#seconds = seconds;
    this.#counted = { ...counted };
    this.#redraw(isAnother);
    this.#send();
  }

  describe(id, about) {
    if (id !== this.view.game.id) return;
    Object.assign(this.about, about);
    this.#changed();
  }

  tick(seconds) {
    if (!this.view.solved) this.#seconds += seconds;
  }

  save() {
    this.#revision += 1;
    const { about, advice } = this;
    const game = this.view.game;
    this.#slot.write({ game, about, edits: this.#edits(), seconds: this.#seconds, advice, counted: this.#counted });
  }

  /** Draw, cross or erase. Edits with the same `stroke` are undone together. */
  edit(body, stroke) {
    if (this.thinking || this.#preview) {
      // The player has moved on, so the answer would be about a position that is gone.
      this.#inFlight?.abort();
      this.#queue = this.#queue.filter(isEdit);
    }
    this.advice = null;
    this.#enqueue({ route: "game/play", body, stroke });
  }

  undo() {
    const isWaiting = this.#preview || !connection.online;
    if (!isWaiting || this.#queue.at(-1)?.route !== "game/play") return this.ask("game/undo");
    const { stroke } = this.#queue.pop();
    while (stroke && this.#queue.at(-1)?.stroke === stroke) this.#queue.pop();
    this.#changed();
  }

  ask(route, body = {}) {
    if (connection.online) this.#enqueue({ route, body });
    else this.#fire("refused", { text: "That needs the server, which is not answering." });
  }

  #edits() {
    return this.#queue.filter(isEdit).map((request) => request.body);
  }

  #enqueue(request) {
    this.#queue.push(request);
    this.#changed();
    this.#send();
  }

  async #send() {
    if (this.#inFlight || this.#preview || this.idle || !connection.online) return;
    const request = this.#queue[0];
    const seconds = this.#seconds;
    const { signal } = (this.#inFlight = new AbortController());
    const slow = setTimeout(() => {
      this.thinking = !isEdit(request) && !["game/undo", "game/redo"].includes(request.route);
      this.#fire("change");
    }, SLOW_MS);
    try {
      const answer = await call(request.route, this.#bodyOf(request, seconds), signal);
      signal.throwIfAborted();
      this.#queue.shift();
      if (request.route === "mistakes") this.#advise(answer ?? { kind: "sound", text: "" }, 2);
      else this.#accept(request, answer, seconds);
    } catch (error) {
      if (!signal.aborted) this.#failed(error);
    } finally {
      clearTimeout(slow);
      this.thinking = false;
      this.#inFlight = null;
    }
    if (signal.aborted) this.#fire("change");
    else this.#changed();
    this.#send();
  }

  #bodyOf({ route, body, stroke }, seconds) {
    const { language } = settings;
    if (route === "mistakes") return { grid: this.view.game.grid, language };
    const game = { ...this.view.game, hint_allowance: hintAllowance() };
    return { ...body, game, seconds, language, ...(stroke && { extend: stroke === this.#lastStroke }) };
  }

  #accept(request, { outcome, ...view }, seconds) {
    const moved = JSON.stringify(view.game.grid) !== JSON.stringify(this.view.game.grid);
    // A stroke that has been drawn back to nothing is no longer the latest move.
    if (view.game.undo.length < this.view.game.undo.length) this.#lastStroke = null;
    else if (moved) this.#lastStroke = request.stroke;
    this.view = view;
    this.#seconds = view.solved ? 0 : Math.max(0, this.#seconds - seconds);
    if (outcome) this.#advise(outcome, view.game.hint_depth);
    else if (request.route === "game/repair" && this.advice) this.#advise(this.advice.outcome, 3);
    else if (moved || request.route === "game/restart") this.advice = null;
    if (request.route === "game/restart") this.#counted = {};
    else if (moved) this.#once("first-move");
    if (view.won) this.#once("won");
  }

  #advise(outcome, depth) {
    this.advice = this.#edits().length ? null : { outcome, depth };
  }

  #failed(error) {
    if (error instanceof Offline) {
      this.#queue = this.#queue.filter(isEdit);
      return;
    }
    if (!(error instanceof Refusal)) throw error;
    this.#queue.shift();
    this.#fire("refused", error.problem);
  }

  #once(milestone) {
    if (this.#counted[milestone]) return;
    this.#counted[milestone] = true;
    this.#fire(milestone);
  }

  #changed() {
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
