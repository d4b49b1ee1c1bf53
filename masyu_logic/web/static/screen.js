// Keeping the header, the card, the buttons and the board in step with the session.

import { framesOf } from "./advice.js";
import { connection } from "./api.js";
import { $, capitalised, clockText, setText } from "./dom.js";
import { settings } from "./settings.js";

const RULES = {
  title: "One loop, every pearl",
  text: "White: go straight through, and turn just before or after.\nBlack: turn, with a straight cell on both sides.",
  note: "Drag to draw, and go back to erase.",
};
const THINKING = { title: "Thinking…", text: "This position needs a longer search." };
const WON = { tone: "good", title: "Solved!", text: "One loop, and every pearl satisfied.", button: "Next puzzle" };
const SHOWN = { title: "The solution", text: "Once it has been shown, the game does not count as a win.", button: "Next puzzle" };

export class Screen {
  #session;
  #board;
  #advice = null;
  #frame = 0;

  constructor(session, board) {
    this.#session = session;
    this.#board = board;
    session.addEventListener("start", () => board.showPuzzle(session.drawing));
    session.addEventListener("change", () => this.update());
    $("step-back").onclick = () => this.#turn(-1);
    $("step-on").onclick = () => this.#turn(1);
  }

  #turn(by) {
    this.#frame += by;
    this.update();
    this.#board.reveal(".spot");
  }

  update() {
    const { view, drawing, advice, idle } = this.#session;
    const isNew = advice !== this.#advice;
    if (isNew) this.#frame = 0;
    this.#advice = advice;
    const frames = this.#frames();
    const frame = frames[this.#frame] ?? frames[0];
    this.#board.showMarks(drawing, view.solved && idle);
    this.#board.showFlags(this.#violations());
    this.#board.showAdvice(frame);
    if (isNew) this.#board.reveal(".spot");
    this.#showHeader();
    this.#showCard(frame, frames.length);
    this.#showButtons(frame);
    document.querySelector("main").setAttribute("aria-busy", !idle);
  }

  showClock() {
    setText("clock", clockText(this.#session.elapsed));
  }

  /** With the server away, its last answer is about an older drawing. */
  #violations() {
    const { view, idle } = this.#session;
    return settings.flags && (idle || connection.online) ? view.violations : [];
  }

  #frames() {
    const { view, advice, thinking, about } = this.#session;
    if (thinking) return [THINKING];
    if (view.solved) return [view.won ? WON : SHOWN];
    if (advice && advice.outcome.kind !== "solved") return framesOf(advice);
    const broken = this.#violations().find((violation) => !violation.unfinished);
    if (broken) return [{ tone: "wrong", title: "That breaks a rule", text: broken.text }];
    return [{ ...RULES, note: about.note ?? RULES.note }];
  }

  #showHeader() {
    const { about, drawing } = this.#session;
    setText("title", about.title);
    setText("level", about.level ? capitalised(about.level) : "");
    $("level").hidden = !about.level;
    $("level").dataset.level = about.level;
    setText("size", `${drawing.width}×${drawing.height}`);
    setText("score", about.score == null ? "" : `score ${about.score}`);
    this.showClock();
  }

  #showCard({ tone = "", code = "", title, text, note = "" }, count) {
    $("card").dataset.tone = tone;
    $("card-code").hidden = !code;
    setText("card-code", code);
    setText("card-title", title);
    setText("card-text", text);
    setText("card-note", note);
    $("stepper").hidden = count < 2;
    setText("step-count", `${this.#frame + 1} / ${count}`);
    $("step-back").disabled = this.#frame === 0;
    $("step-on").disabled = this.#frame >= count - 1;
  }

  #showButtons({ button }) {
    const { view, idle } = this.#session;
    setText("hint-label", button ?? "Hint");
    setText("hints-left", button || view.hints_left === null ? "" : `${view.hints_left} left`);
    // While requests are on their way, the last answer cannot say what will be possible after them.
    $("undo").disabled = idle && !view.can_undo;
    $("redo").disabled = !view.can_redo && (idle || !connection.online || !view.can_undo);
    $("check").disabled = $("solution").disabled = view.solved;
  }
}
