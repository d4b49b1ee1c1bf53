// Keeping the header, the card, the buttons and the board in step with the session.

import { cardsOf, placesOf } from "./advice.js";
import { connection } from "./api.js";
import { Card } from "./card.js";
import { noteChange } from "./dialogs.js";
import { $, clockText, setText } from "./dom.js";
import { sizeText, titleOf } from "./levels.js";
import { Drawing } from "./marks.js";
import { settings } from "./settings.js";
import { ideaOf } from "./techniques.js";
import { t } from "./words.js";

export class Screen {
  #session;
  #board;
  #camera;
  #card;
  #shown = {};
  #revealed = "";

  /** `actions` has what the two buttons can do besides the adviser's methods: `next` and `review`. */
  constructor(session, board, camera, actions) {
    const { adviser } = session;
    this.#session = session;
    this.#board = board;
    this.#camera = camera;
    this.#card = new Card($("card"), (step) => adviser.turnTo(step));
    session.addEventListener("start", () => {
      board.showPuzzle(session.drawing);
      camera.fit(session.drawing);
    });
    session.addEventListener("change", () => this.update());
    camera.addEventListener("change", () => this.#showZoom());
    const press = ([name]) => {
      if (adviser.isBusy) return;
      // A second press may go on from Hint to Why?, which is free.
      if (name !== "ask") noteChange();
      if (name in actions) actions[name]();
      else adviser[name]();
    };
    $("hint").onclick = () => press(this.#shown.action);
    $("other").onclick = () => press(this.#shown.other);
    $("card-close").onclick = () => adviser.close();
  }

  update() {
    const { view, drawing, adviser, idle, shading } = this.#session;
    const said = !view.solved && !this.#session.thinking && adviser.shown;
    const cards = said ? cardsOf(said) : [this.#plainCard()];
    const step = Math.min(said?.step ?? 0, cards.length - 1);
    const offer = adviser.hintApplies ? ["reopen", "button.reopen"] : ["ask", "button.hint"];
    const card = (this.#shown = { action: offer, ...cards[step] });
    if (card.defines) card.note = ideaOf(card.code);
    const wrongs = card.grid && step === 0 && drawing.differences(new Drawing(card.grid)).length;
    if (wrongs > 1) card.note = `${t("card.others_hidden")} ${card.note}`;
    const solved = view.solved && idle;
    // With the server away, its last answer is about an older drawing.
    const isCurrent = (idle || connection.online) && !solved && !card.grid;
    this.#board.showMarks(card.grid ? new Drawing(card.grid) : drawing, {
      solved,
      automatic: settings.automaticCrosses && isCurrent ? view.automatic_crosses : [],
      paths: settings.pathColours && isCurrent ? view.paths : [],
      shading: settings.shading && !solved ? shading : {},
    });
    this.#board.showFlags(card.grid ? [] : this.#violations());
    this.#board.showAdvice(card);
    this.#card.show(card, step, cards.length);
    $("card-close").hidden = !said;
    this.#reveal(card);
    this.#showHeader();
    this.#showButtons(card);
    document.querySelector("main").setAttribute("aria-busy", !idle);
  }

  /** Only when there is something new to see, so that the view stays where the player puts it. */
  #reveal(card) {
    if (this.#session.thinking) return;
    const places = placesOf(card);
    const key = JSON.stringify([places.all, card.action[0], this.#session.view.solved]);
    if (key === this.#revealed) return;
    this.#revealed = key;
    if (this.#session.view.solved) this.#camera.fit();
    // A hint that comes back while the player is drawing must not move the board under their finger.
    else if (!this.#session.awaits("game/play")) this.#camera.reveal(places, true);
  }

  showClock() {
    setText("clock", clockText(this.#session.elapsed));
  }

  #violations() {
    const { view, idle } = this.#session;
    return settings.flags && (idle || connection.online) ? view.violations : [];
  }

  #plainCard() {
    const { view, thinking, about } = this.#session;
    const card = (name) => ({ title: t(`card.${name}`), text: t(`card.${name}.text`) });
    const after = { action: ["next", "button.next_puzzle"], other: ["review", "button.review"] };
    if (thinking) return card("thinking");
    if (view.solved) return view.won ? { ...card("won"), ...after, tone: "good" } : { ...card("shown"), ...after };
    const broken = this.#violations().find((violation) => !violation.unfinished);
    if (broken) return { tone: "wrong", title: t("card.broken"), text: broken.text };
    return { ...card("rules"), note: t(about.note ? "card.several" : "card.rules.note") };
  }

  #showHeader() {
    const { about, drawing } = this.#session;
    setText("title", titleOf(about));
    setText("level", about.level ? t(`level.${about.level}`) : "");
    $("level").hidden = !about.level;
    $("level").dataset.level = about.level;
    setText("size", sizeText(drawing.rows));
    setText("score", about.score == null ? "" : t("score", about));
    this.showClock();
  }

  #showZoom() {
    const { isZoomed, isCramped, canZoomIn } = this.#camera;
    $("zoom").hidden = !isZoomed && !isCramped;
    $("zoom-in").disabled = !canZoomIn;
    $("zoom-out").disabled = !isZoomed;
  }

  #showButtons({ action: [name, label, count], other }) {
    const { view, idle } = this.#session;
    setText("hint-label", t(label, { count }));
    setText("hints-left", name !== "ask" || view.hints_left === null ? "" : t("button.left", { count: view.hints_left }));
    setText("other", t(other?.[1] ?? "button.another"));
    $("other").disabled = !other;
    // While requests are on their way, the last answer cannot say what will be possible after them.
    $("undo").disabled = idle && !view.can_undo;
    $("redo").disabled = !view.can_redo && (idle || !connection.online || !view.can_undo);
    $("check").disabled = $("solution").disabled = view.solved;
  }
}
