// The hint that the player has paid for, and the latest free finding, such as a check's.
// Each is `{outcome, depth, step, source}`. A hint is searched for once: later presses show and play that one.

import { LONGEST_PROOF, edgesOf, moveOf, premisesOf } from "./advice.js";
import { Drawing } from "./marks.js";

const SOUND = { kind: "sound" };
const ROUTES = ["game/hint", "game/follow_hint", "game/repair", "mistakes", "coach/why_wrong"];

export class Adviser {
  hint = null;
  finding = null;
  #session;

  constructor(session) {
    this.#session = session;
  }

  get isBusy() {
    return this.#session.awaits(...ROUTES);
  }

  /** A hint applies while the marks that it rests on are there, and its own are not all made. */
  get hintApplies() {
    if (!this.hint) return false;
    const { drawing } = this.#session;
    const { lines, crosses } = moveOf(this.hint.outcome);
    // Many players keep their crosses in their heads, so the lines are enough.
    return drawing.has(this.hint.needs) && !drawing.has({ lines, crosses: lines.length ? [] : crosses });
  }

  /** What the card should show, if anything. */
  get shown() {
    return this.finding ?? (this.hintApplies && !this.hint.closed ? this.hint : null);
  }

  keep(outcome, depth, source, grid = this.#session.view.game.grid) {
    const said = { outcome, depth, step: 0, source };
    if (outcome.kind === "mistake" || outcome.wrong || !moveOf(outcome)) this.finding = said;
    else Object.assign(this, { finding: null, hint: { ...said, needs: premisesOf(outcome, new Drawing(grid)) } });
  }

  #ask(route, body = {}) {
    this.#session.ask(route, body, (answer, request) => {
      const outcome = route.startsWith("game/") ? answer.outcome : (answer ?? SOUND);
      this.keep(outcome, answer?.game?.hint_depth || 2, request);
    });
  }

  change(change) {
    change();
    this.#session.changed();
  }

  #askForHint(another) {
    this.#ask("game/hint", { lines_only: this.#session.settings.linesOnly, prefer: "likely", another });
  }

  // The actions that a card can put on a button.

  ask() {
    this.#askForHint(false);
  }

  reopen() {
    this.change(() => {
      this.finding = null;
      this.hint.closed = false;
    });
  }

  another() {
    this.#askForHint(true);
  }

  explain() {
    this.change(() => (this.hint.depth = 2));
    // The reason is already here. The game is told only for the sake of its review.
    if (this.#session.isOnline) this.#session.ask("game/follow_hint");
  }

  play() {
    const { hint } = this;
    this.#session.ask("game/follow_hint", moveOf(hint.outcome), () => {
      this.finding = { ...hint, depth: 3, step: 0 };
    });
  }

  check() {
    this.#ask("mistakes");
  }

  whyWrong() {
    this.#session.ask("coach/why_wrong", { longest: LONGEST_PROOF, lines_only: this.#session.settings.linesOnly }, (outcome, request) => {
      this.finding = { outcome: outcome ?? SOUND, depth: 2, step: 0, source: request, unproved: true };
    });
  }

  repair() {
    const { finding } = this;
    this.#session.ask("game/repair", {}, () => (this.finding = { ...finding, depth: 3 }));
  }

  /** The hint that came with the mistake is not shown, since only the game can spend one. */
  repairAndAsk() {
    this.repair();
    this.ask();
  }

  /** A proof is about one wrong mark. If there are others, they are shown next. */
  erase() {
    const { wrong, repaired } = this.finding.outcome;
    this.#session.edit({ erase: edgesOf(wrong) });
    if (this.#session.drawing.differences(new Drawing(repaired)).length) this.check();
  }

  close() {
    this.change(() => (this.finding ? (this.finding = null) : (this.hint.closed = true)));
  }

  stepOn() {
    this.turnTo(this.shown.step + 1);
  }

  turnTo(step) {
    this.change(() => (this.shown.step = step));
  }
}
