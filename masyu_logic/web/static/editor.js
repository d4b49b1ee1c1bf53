// The editor: a draft on a <masyu-board>, with what the engine says of it. It is that board's session.

import { connection } from "./api.js";
import { openDialog, topDialog } from "./dialogs.js";
import { $, html, setText } from "./dom.js";
import { keyTo, showReport } from "./draft-picture.js";
import { allDrafts, draftUnder, keep, newDraft, stateOf, watchDrafts } from "./drafts.js";
import { takeOver } from "./element.js";
import { loading } from "./engine.js";
import { Inspection } from "./inspection.js";
import { sizeText } from "./levels.js";
import { Drawing, cellName, sameCell } from "./marks.js";
import { PearlPen } from "./pearl-pen.js";
import { blank, countPearls, turned, withPair } from "./rows.js";
import { settings } from "./settings.js";
import { askToPersist, inTab } from "./store.js";
import { troubleText } from "./tasks.js";
import { t, translate } from "./words.js";

const FIRST_SIDE = 10;
const TONES = { unique: "good", unsolvable: "wrong" };
// In the tab's own storage, so that a reload comes back to the draft and another tab does not.
const OPEN = "masyu-open-draft";

const isSame = (one, other) => one.symmetry === other.symmetry && String(one.rows) === String(other.rows);

/** Fires "start" when the board has a new size. */
export class Editor extends EventTarget {
  isLocked = false;
  draft = null;
  drawing = null;
  #parts = null;
  #key = html("ul", { id: "draft-key", "aria-hidden": true });
  #inspection = new Inspection(() => this.#showReport());
  #hasGuides = true;
  #step = 0;

  constructor() {
    super();
    $("editor").addEventListener("opening", () => this.#begin());
    $("editor").addEventListener("close", () => this.isOpen || this.#end());
    connection.addEventListener("change", () => this.refresh());
    watchDrafts(() => this.#follow());
  }

  get isOpen() {
    return $("editor").open;
  }

  penFor(parts) {
    return new PearlPen(parts);
  }

  /** Go back to the draft that was open before a reload. */
  resume() {
    this.draft = draftUnder(inTab((tab) => tab.getItem(OPEN)));
    if (this.draft) openDialog("editor");
  }

  /** Show a draft, with no other dialog over it. */
  open(draft, message = "") {
    this.#adopt(draft);
    if (!this.isOpen) openDialog("editor");
    this.comeBack(message);
  }

  /** Start a draft from these pearls, or go to the one that has them already. */
  take(rows) {
    const draft = allDrafts().find((one) => String(one.rows) === String(rows)) ?? newDraft(rows);
    // Undo does not lead back to it, so it could seem lost.
    const hidesWork = this.isOpen && draft.key !== this.draft.key && countPearls(this.draft.rows);
    this.open(draft, hidesWork ? t("editor.earlier_kept") : "");
  }

  comeBack(message = "") {
    while (this.isOpen && topDialog() !== $("editor")) topDialog().close();
    this.#parts.focus();
    this.#parts.toast(message);
  }

  /** After the open draft has been deleted, or before there is one. */
  openLatest() {
    this.#adopt(allDrafts()[0] ?? newDraft(blank(FIRST_SIDE, FIRST_SIDE)));
  }

  #begin() {
    // The menus that led here would otherwise lie in wait behind it.
    for (const dialog of document.querySelectorAll("dialog[open]:not(#editor)")) dialog.close();
    // Notices of lost storage or a missing engine must not lie hidden under the editor.
    $("editor").prepend($("alerts"), $("loading"));
    this.#parts ??= this.#build();
    const draft = draftUnder(this.draft?.key);
    if (draft) this.#adopt(draft);
    else this.openLatest();
    this.#parts.focus();
  }

  #end() {
    this.#inspection.stop();
    document.body.prepend($("alerts"), $("loading"));
    inTab((tab) => tab.removeItem(OPEN));
  }

  #build() {
    const element = $("editor").appendChild(html("masyu-board", {}, $("editor-controls").content));
    translate(element);
    const parts = takeOver(element, this);
    parts.root.append(html("link", { rel: "stylesheet", href: "static/editor-board.css" }));
    for (const id of ["hint", "other", "crossing", "check"]) parts.$(id).hidden = true;
    parts.$("buttons").hidden = parts.$("welcome").hidden = false;
    parts.$("board").dataset.name = "editor.board";
    parts.$("card-body").append(this.#key);
    parts.$("undo").onclick = () => this.#rewind("undo", "redo");
    parts.$("redo").onclick = () => this.#rewind("redo", "undo");
    parts.card.turnTo = (step) => {
      this.#step = step;
      this.#showReport();
    };
    $("editor-turn").onclick = () => this.#turn();
    $("editor-guides").onclick = () => {
      this.#hasGuides = !this.#hasGuides;
      this.refresh();
    };
    // After a mouse click, typing should still place pearls.
    element.addEventListener("click", ({ detail }) => detail && parts.focus());
    return parts;
  }

  #follow() {
    const draft = draftUnder(this.draft?.key);
    if (!this.isOpen || !draft || isSame(draft, this.draft)) return;
    this.draft = draft;
    this.refresh();
    this.comeBack();
  }

  #adopt(draft) {
    keep(draft);
    this.draft = draftUnder(draft.key);
    inTab((tab) => tab.setItem(OPEN, draft.key));
    this.refresh();
  }

  /** One step to undo, which may set the `rows`, the `symmetry` or both. */
  change(changes) {
    const { draft } = this;
    const state = stateOf({ ...draft, ...changes });
    if (isSame(state, draft)) return;
    if (!draft.undo.length) askToPersist();
    this.#adopt({ ...draft, ...state, undo: [...draft.undo, stateOf(draft)], redo: [] });
  }

  put(cell, pearl) {
    this.change({ rows: withPair(this.draft.rows, cell, pearl, this.draft.symmetry) });
  }

  #rewind(from, to) {
    const { draft } = this;
    this.#adopt({ ...draft, ...draft[from].at(-1), [from]: draft[from].slice(0, -1), [to]: [...draft[to], stateOf(draft)] });
  }

  #turn() {
    const { rows, symmetry } = this.draft;
    // A quarter turn lays the mirror on its side.
    this.change({ rows: turned(rows), symmetry: symmetry === "mirror" ? null : symmetry });
    if (symmetry === "mirror") this.#parts.toast(t("editor.mirror_lost"));
  }

  refresh() {
    if (!this.isOpen || !this.#parts) return;
    const { $: part, board } = this.#parts;
    const { rows, symmetry, undo, redo } = this.draft;
    const before = this.drawing;
    this.drawing = new Drawing({ rows });
    // Only a new size moves the view.
    if (before?.width === this.drawing.width && before.height === this.drawing.height) board.showPearls(this.drawing);
    else this.dispatchEvent(new Event("start"));
    [part("undo").disabled, part("redo").disabled] = [!undo.length, !redo.length];
    $("editor-guides").setAttribute("aria-pressed", this.#hasGuides);
    $("editor-symmetry").classList.toggle("on", Boolean(symmetry));
    this.#step = 0;
    this.#inspection.ask({ grid: { rows }, symmetry, language: settings.language, options: this.#hasGuides });
    this.#showReport();
  }

  #showReport() {
    const { board, card } = this.#parts;
    const { report, isBusy } = this.#inspection;
    const cards = this.#cards();
    const step = Math.min(this.#step, cards.length - 1);
    const level = report?.status === "unique" ? report.rating?.level : null;
    showReport(board, report);
    board.showAdvice(cards[step]);
    card.show(cards[step], step, cards.length);
    this.#key.replaceChildren(...(report ? keyTo(report) : []));
    setText("editor-facts", t("editor.facts", { size: sizeText(this.drawing.rows), count: countPearls(this.drawing.rows) }));
    setText("editor-level", level ? t(`level.${level}`) : "");
    Object.assign($("editor-level"), { hidden: !level }).dataset.level = level;
    $("editor-mend").disabled = report?.status === "unique";
    $("editor-finish").disabled = $("editor-test").disabled = report?.status === "unsolvable";
    $("editor").setAttribute("aria-busy", isBusy);
  }

  #cards() {
    const { report, error, isBusy } = this.#inspection;
    if (!report) return [{ title: t(error ? "editor.no_answer" : "editor.looking"), text: error ? troubleText(error) : loading.isDone ? "" : t("editor.loading") }];
    const { status, frames, hardest, forced, rating, open } = report;
    const heading = { tone: TONES[status], title: t(status === "unknown" && isBusy ? "editor.counting" : `editor.${status}`) };
    if (status === "unsolvable") {
      const [first, ...reason] = frames;
      const step = ({ text, marks, technique, name }) => ({ ...heading, title: name ?? heading.title, code: technique, text, marks });
      // A reason of one sentence needs no stepping.
      if (reason.length === 1) return [{ ...heading, text: `${report.text}\n${reason[0].text}`, marks: first.marks }];
      return [{ ...heading, text: report.text, marks: first?.marks, note: reason.length ? t("editor.why") : "" }, ...reason.map(step)];
    }
    const level = hardest && t(`level.${Object.keys(forced).at(-1)}`);
    const sentences = [
      hardest ? t(open.length ? "editor.hardest_so_far" : "editor.hardest", { name: hardest.name, level }) : t(countPearls(this.drawing.rows) ? "editor.nothing" : "editor.start"),
      rating?.score != null && t("editor.score", rating),
      hardest && open.length && t("editor.open", { count: open.length }),
      report.needless?.length && t("editor.needless", { count: report.needless.length }),
    ];
    const note = error ? troubleText(error) : !isBusy && report.out_of_budget ? t("editor.cut_short") : "";
    return [{ ...heading, text: sentences.filter(Boolean).join(" ").replaceAll("。 ", "。"), note }];
  }

  /** What a screen reader is told of the cell under the cursor. */
  describe(cell) {
    const pearl = this.drawing.pearlOn(cell);
    const lists = ["open", "white_fits", "black_fits", "needless"].filter((list) => this.#inspection.report?.[list]?.some((one) => sameCell(one, cell)));
    return [cellName(cell), pearl && t(`spoken.${pearl}`), ...lists.map((list) => t(`editor.key.${list}`))].filter(Boolean).join(", ");
  }
}
