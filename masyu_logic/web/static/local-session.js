// A game that a <masyu-board> keeps for itself. It answers the adviser's requests as the service does for the page's
// Session, but moves never wait: its source is asked only for hints, for mistakes, and whether a closed line has won.

import { edgesOf, moveOf } from "./advice.js";
import { Adviser } from "./adviser.js";
import { Logbook } from "./logbook.js";
import { Drawing, cellName } from "./marks.js";

const SLOW_MS = 400;
const PLAYED = 3;

const rounded = (seconds) => Math.round(seconds * 1000) / 1000;

/** What the history records of the press that gave this outcome, if it offers anything. */
function pressOf(outcome) {
  const move = outcome.kind === "mistake" ? outcome : moveOf(outcome);
  const kind = ["hint", "mistake"].includes(outcome.kind) ? outcome.kind : "stuck";
  return move && { outcome: kind, depth: kind === "hint" ? 1 : 2, technique: outcome.technique ?? null, edges: edgesOf(move), skip: 0 };
}

/** Fires "start", "change", "refused" and "rewound" as Session does, "recorded" with each event of the history, and "won". */
export class LocalSession extends EventTarget {
  adviser = new Adviser(this);
  /** As the game's, with `noHints`, `noCheck` and `hintAllowance`. */
  settings = {};
  about = {};
  thinking = false;
  idle = true;
  isCurrent = true;
  isOnline = true;
  /** The work that is waiting for the source. It rejects if that fails. */
  settled = Promise.resolve();

  #parts;
  #source;
  #book = null;
  #verdict = null;
  #asked = null;
  #isPaused = false;
  /** When the clock was last read, and the pause that is going on. */
  #since = 0;
  #pause = null;

  constructor(parts) {
    super();
    this.#parts = parts;
  }

  get drawing() {
    return this.#book?.drawing ?? null;
  }

  get isLocked() {
    return !this.#book || this.#isSolved;
  }

  get #isSolved() {
    return this.#verdict === "solved";
  }

  get elapsed() {
    this.#readClock();
    return this.#book.game.elapsed;
  }

  get view() {
    if (!this.#book) return null;
    this.#readClock();
    const [{ game }, { hintAllowance }, solved] = [this.#book, this.settings, this.#isSolved];
    game.hint_allowance = hintAllowance;
    const hints_left = hintAllowance === null ? null : Math.max(0, hintAllowance - game.hints_used);
    const flags = { solved, won: solved && !game.solution_shown, fallsShort: this.#verdict === "short" };
    return { game, ...flags, hints_left, can_undo: game.undo.length > 0, can_redo: game.redo.length > 0 };
  }

  /** `solved` is the source's word on the game as it was given. */
  open(source, game, solved) {
    this.#book = new Logbook(game);
    [this.#source, this.#verdict, this.#asked, this.#pause, this.#since] = [source, solved ? "solved" : null, null, null, performance.now()];
    this.adviser.hint = this.adviser.finding = null;
    this.thinking = false;
    this.pause(this.#isPaused);
    this.#fire("start");
    this.changed();
    // The game can go on without it, so a source that is away is no failure.
    this.settled = this.#restoreHint().catch(() => {});
  }

  /** A hint that was paid for and then drawn past comes back put away. One that was still open is left to `#spend`. */
  async #restoreHint() {
    const book = this.#book;
    const unplayed = !book.game.hint_depth && !this.isLocked && !this.settings.noHints && book.unplayedHint;
    if (!unplayed) return;
    const { press, grid, lastEdge } = unplayed;
    const outcome = await this.#source.hint(grid, this.#parts.language, lastEdge);
    const { adviser } = this;
    if (book !== this.#book || adviser.hint || String(pressOf(outcome)?.edges) !== String(press.edges)) return;
    adviser.keep(outcome, press.depth, null, grid);
    adviser.close();
  }

  close() {
    this.#book = this.#asked = this.#pause = null;
    this.changed();
  }

  #readClock() {
    const now = performance.now();
    const seconds = (now - this.#since) / 1000;
    // Whole milliseconds are taken, so that reading the clock often does not make it drift.
    this.#since += 1000 * rounded(seconds);
    const add = (total) => rounded(total + Math.max(0, rounded(seconds)));
    if (this.#pause) this.#pause.seconds = add(this.#pause.seconds);
    else if (!this.isLocked) this.#book.game.elapsed = add(this.#book.game.elapsed);
  }

  pause(isPaused) {
    this.#readClock();
    this.#isPaused = isPaused;
    if (!isPaused) this.#pause = null;
    else if (!this.isLocked) this.#pause ??= this.#book.note("pause", { seconds: 0 });
  }

  offers(action) {
    return action === "whyWrong" && Boolean(this.#source.whyWrong) && !this.settings.noHints;
  }

  awaits(...routes) {
    return routes.includes(this.#asked?.route);
  }

  edit(edit, { stroke, from, kind = "move", press } = {}) {
    if (this.isLocked) return false;
    const after = new Drawing(this.#book.game.grid, [edit]);
    const cell = edit.lines?.flat().find((end) => after.linesAt(end).length > 2);
    if (cell) {
      this.#parts.board.flash(cell);
      this.#refuse(this.#parts.t("third_line", { cell: cellName(cell) }), { from });
      return false;
    }
    this.#change(() => this.#book.move(after, kind, { stroke, press }));
    return true;
  }

  undo() {
    this.#rewind("undo");
  }

  redo() {
    this.#rewind("redo");
  }

  /** The logbook sees to Redo when a stroke is taken back, so only the open proof is left to put back. */
  checkpoint() {
    const { finding } = this.adviser;
    return () => this.adviser.change(() => (this.adviser.finding = finding));
  }

  #rewind(way) {
    const before = this.drawing;
    this.#change(() => this.#book[way]());
    this.#fire("rewound", before.differences(this.drawing));
  }

  #change(move) {
    this.#readClock();
    const event = move();
    if (!event) return;
    // An answer that is on its way would be about a position that is gone.
    this.#verdict = this.#asked = this.adviser.finding = null;
    this.thinking = false;
    this.changed();
    this.#fire("recorded", event);
    this.#wait(this.#judge());
  }

  /** Only a drawing with no loose end can have won, so the source is not troubled before that. */
  async #judge() {
    const { drawing } = this;
    const ends = drawing?.all("lines").flat() ?? [];
    if (this.#verdict || !ends.length || ends.some((cell) => drawing.linesAt(cell).length !== 2)) return;
    const { game } = this.#book;
    const { elapsed } = game;
    const solved = await this.#source.isSolved(game.grid);
    if (drawing !== this.drawing || this.#verdict) return;
    this.#verdict = solved ? "solved" : "short";
    if (solved) game.elapsed = Math.max(elapsed, game.history.at(-1)?.time ?? 0);
    if (solved) this.#pause = null;
    this.changed();
    if (this.view.won) this.#fire("won");
  }

  ask(route, body = {}, then = () => {}) {
    const { grid } = this.#book.game;
    const { language } = this.#parts;
    const answer = (value) => then(value, { route, body });
    const checked = (found) => {
      answer(found);
      this.#note("check");
    };
    const requests = {
      "game/hint": () => this.#consult(route, this.#source.hint(grid, language, this.#book.lastEdge), (outcome) => this.#spend(outcome, answer)),
      "game/follow_hint": () => this.#followHint(body, answer),
      "game/repair": () => this.edit({ erase: edgesOf(this.adviser.finding.outcome) }, { kind: "repair" }) && answer(),
      "coach/why_wrong": () => this.#consult(route, this.#source.whyWrong(grid, language, body), checked),
      mistakes: () => this.#consult(route, this.#source.mistakes(grid, language), checked),
    };
    requests[route]();
    this.changed();
  }

  #consult(route, request, then) {
    const asked = (this.#asked = { route });
    const slow = setTimeout(() => {
      this.thinking ||= asked === this.#asked;
      this.changed();
    }, SLOW_MS);
    const work = async () => {
      try {
        const answer = await request;
        if (asked === this.#asked) then(answer);
      } finally {
        clearTimeout(slow);
        if (asked === this.#asked) [this.#asked, this.thinking] = [null, false];
        this.changed();
      }
      // The source may have been away when the line was closed.
      await this.#judge();
    };
    this.#wait(work());
  }

  #wait(work) {
    this.settled = work;
    work.catch((error) => this.#refuse(this.#parts.t("trouble.other", { cause: error.message.replace(/\.$/, "") })));
  }

  /** Finding a mistake is free, unless that would be a check and checks are off. So is the hint that a save had open. */
  #spend(outcome, then) {
    const press = pressOf(outcome);
    const isPaid = this.#book.game.hint_depth > 0 && this.#book.game.hint_depth < PLAYED;
    const price = press && !isPaid && (press.outcome !== "mistake" || this.settings.noCheck) ? 1 : 0;
    if (price && this.view.hints_left === 0) return this.#refuse(this.#parts.t("no_hints_left"));
    this.#book.game.hints_used += price;
    then({ outcome, game: { hint_depth: press?.depth } });
    if (press) this.#note("hint", { press });
  }

  #followHint(move, then) {
    const press = pressOf(this.adviser.hint.outcome);
    if (!edgesOf(move).length) this.#note("hint", { press: { ...press, depth: 2 } });
    else if (this.edit(move, { kind: "hint", press: { ...press, depth: PLAYED } })) then();
  }

  #note(kind, details) {
    this.#readClock();
    this.#fire("recorded", this.#book.note(kind, details));
  }

  #refuse(text, request) {
    this.#parts.toast(text);
    this.#fire("refused", { request });
  }

  changed() {
    this.#fire("change");
  }

  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
