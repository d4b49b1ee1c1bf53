// Keeping a board, its card and its buttons in step with a game: the page's Session, or the element's LocalSession.

import { cardsOf, placesOf } from "./advice.js";
import { clockText, write } from "./dom.js";
import { dropEchoes } from "./echoes.js";
import { Drawing } from "./marks.js";

export class Screen {
  #parts;
  #session;
  #page;
  #shown = {};
  #revealed = "";
  #presses = 0;

  /** The game's `page` adds `ideaOf`, and what the two buttons do after a win: `next` and `review`. */
  constructor(parts, page = null) {
    const { $, session, card } = (this.#parts = parts);
    this.#session = session;
    this.#page = page;
    session.addEventListener("change", () => this.update());
    dropEchoes(parts.root, () => this.#presses);
    card.turnTo = (step) => session.adviser.turnTo(step);
    $("hint").onclick = () => this.#press(this.#shown.action);
    $("other").onclick = () => this.#press(this.#shown.other);
    $("card-close").onclick = () => session.adviser.close();
    $("undo").onclick = () => session.undo();
    $("redo").onclick = () => session.redo();
    $("check").onclick = () => session.adviser.check();
  }

  #press([name]) {
    const { adviser } = this.#session;
    if (adviser.isBusy) return;
    // A second press may go on from Hint to Why?, which is free, and from step to step.
    if (name !== "ask" && name !== "stepOn") this.#presses += 1;
    if (this.#page?.[name]) this.#page[name]();
    else adviser[name]();
  }

  update() {
    const { $, t, board } = this.#parts;
    const { view, drawing, adviser, idle, shading, settings } = this.#session;
    $("buttons").hidden = !drawing;
    if (!drawing) return board.clear();
    const said = !view.solved && !this.#session.thinking && adviser.shown;
    const cards = said ? cardsOf(said, t) : [this.#plainCard()];
    const step = Math.min(said?.step ?? 0, cards.length - 1);
    const card = (this.#shown = this.#withButtons(cards[step], step < cards.length - 1));
    if (card.defines) card.note = this.#page?.ideaOf(card.code);
    const wrongs = card.grid && step === 0 && drawing.differences(new Drawing(card.grid)).length;
    if (wrongs > 1) card.note = `${t("card.others_hidden")} ${card.note}`;
    const solved = view.solved && idle;
    const isCurrent = this.#session.isCurrent && !solved && !card.grid;
    board.showMarks(card.grid ? new Drawing(card.grid) : drawing, {
      solved,
      automatic: settings.automaticCrosses && isCurrent ? view.automatic_crosses : [],
      paths: settings.pathColours && isCurrent ? view.paths : [],
      shading: settings.shading && !solved ? shading.corners : {},
    });
    board.showFlags(card.grid ? [] : this.#violations());
    board.showAdvice(card);
    this.#parts.card.show(card, step, cards.length);
    $("card-close").hidden = !said;
    this.#reveal(card);
    this.#showButtons(card);
    this.showClock();
  }

  /** Outside the game there is no other hint to ask for. So the first button walks a proof, and the second skips it. */
  #withButtons(card, hasNext) {
    const session = this.#session;
    const offer = session.adviser.hintApplies ? ["reopen", "button.reopen"] : ["ask", "button.hint"];
    const { action = offer, other } = card;
    if (this.#page) return { ...card, action };
    if (hasNext) return { ...card, note: "", action: ["stepOn", "button.step_on"], other: action };
    return { ...card, action, other: other && session.offers(other[0]) ? other : undefined };
  }

  /** Only when there is something new to see, so that the view stays where the player puts it. */
  #reveal(card) {
    if (this.#session.thinking) return;
    const { camera } = this.#parts;
    const places = placesOf(card);
    const key = JSON.stringify([places.all, card.action[0], this.#session.view.solved]);
    if (key === this.#revealed) return;
    this.#revealed = key;
    if (this.#session.view.solved) camera.fit();
    // A hint that comes back while the player is drawing must not move the board under their finger.
    else if (!this.#session.awaits("game/play")) camera.reveal(places, true);
  }

  showClock() {
    write(this.#parts.$("clock"), clockText(this.#session.elapsed));
  }

  #violations() {
    const { view, isCurrent, settings } = this.#session;
    return settings.flags && isCurrent ? view.violations : [];
  }

  #plainCard() {
    const { t } = this.#parts;
    const { view, thinking, about } = this.#session;
    const card = (name) => ({ title: t(`card.${name}`), text: t(`card.${name}.text`) });
    const after = this.#page && { action: ["next", "button.next_puzzle"], other: ["review", "button.review"] };
    if (thinking) return card("thinking");
    if (view.solved) return view.won ? { ...card("won"), ...after, tone: "good" } : { ...card("shown"), ...after };
    if (view.fallsShort) return { ...card("not_solved"), note: t("card.rules.text") };
    const broken = this.#violations().find((violation) => !violation.unfinished);
    if (broken) return { tone: "wrong", title: t("card.broken"), text: broken.text };
    return { ...card("rules"), note: t(about.note ? "card.several" : "card.rules.note") };
  }

  #showButtons({ action: [name, label, count], other }) {
    const { $, t } = this.#parts;
    const { view, idle, isCurrent, settings, undoesShading, redoesShading } = this.#session;
    write($("hint-label"), t(label, { count }));
    const left = view.hints_left === null ? "" : t("button.left", { count: view.hints_left });
    write($("hints-left"), name === "ask" ? left : "");
    write($("other-label"), t(other?.[1] ?? "button.another", { count: other?.[2] }));
    write($("others-left"), ["another", "repairAndAsk"].includes(other?.[0]) ? left : "");
    $("other").disabled = !other;
    $("other").hidden = !other && (!this.#page || name === "ask");
    $("welcome").hidden = !$("other").hidden || !this.#page;
    $("hint").disabled = name === "ask" && view.solved;
    // With hints off, the button still takes back what a check has found.
    $("advice").hidden = Boolean(settings.noHints) && ["ask", "reopen"].includes(name);
    // While requests are on their way, the last answer cannot say what will be possible after them.
    $("undo").disabled = idle && !view.can_undo && !undoesShading;
    $("redo").disabled = !view.can_redo && !redoesShading && (idle || !isCurrent || !view.can_undo);
    $("check").disabled = view.solved;
    $("check").hidden = Boolean(settings.noCheck);
    $("shading").hidden = !settings.shading;
    $("clock").hidden = !settings.clock;
  }
}
