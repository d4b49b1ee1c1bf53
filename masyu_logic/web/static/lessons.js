// A technique's definition, the list of lessons, and a lesson with its exercises.

import { reasonCards } from "./advice.js";
import { call } from "./api.js";
import { noteChange, openDialog } from "./dialogs.js";
import { $, button, html, setText } from "./dom.js";
import { EXERCISES, countExercise, courseAndSuggestion, exercisesDone } from "./learning.js";
import { DIRECTIONS, edgeBetween } from "./marks.js";
import { edgeAt } from "./pointer.js";
import { settings } from "./settings.js";
import { attempt } from "./tasks.js";
import { Viewer } from "./viewer.js";
import { t } from "./words.js";

const EXAMPLE = -1;
const TAP_PIXELS = 12;
const DRAG_CELLS = 0.6;

const fetchLesson = (technique, signal) => call("coach/lesson", { technique, language: settings.language }, signal);

/** A technique's name, which opens its definition. */
export const techniqueLink = (code, name) => html("button", { class: "link", "data-technique": code }, name);

export class Lessons {
  #picker;
  #definition = new Viewer($("definition-viewer"));
  #viewer = new Viewer($("lesson-viewer"));
  #lesson = null;
  #page = EXAMPLE;
  #exercise = null;

  constructor(picker) {
    this.#picker = picker;
    addEventListener("click", ({ target }) => {
      const code = target.closest("[data-technique]")?.dataset.technique;
      if (code) this.#define(code);
    });
    $("lessons").addEventListener("opening", () => this.#list());
    $("lesson").addEventListener("close", () => $("lessons").open && !$("lesson").open && this.#list());
    $("lesson-cross").onclick = () => ($("lesson-cross").ariaPressed = String($("lesson-cross").ariaPressed !== "true"));
    $("lesson-show").onclick = () => this.#showAnswer();
    $("lesson-next").onclick = () => this.#turnTo(this.#page + 1);
    this.#watchBoard();
    this.#watchKeys();
  }

  #define(code) {
    for (const id of ["definition-title", "definition-idea", "definition-proof"]) setText(id, "");
    $("definition-viewer").hidden = true;
    $("definition-practise").onclick = () => {
      $("definition").close();
      this.open(code);
    };
    openDialog("definition");
    attempt("doing.opening", async (signal) => {
      const { name, idea, proof, example, worked } = await fetchLesson(code, signal);
      setText("definition-title", `${name} (${code})`);
      setText("definition-idea", idea);
      setText("definition-proof", proof);
      this.#definition.show(example, reasonCards(worked));
    });
  }

  /** The coach's suggestion, with a button for its lesson and one for its puzzle. */
  suggestion(course, { text, lesson, puzzle }) {
    const name = course.find(({ code }) => code === lesson)?.name;
    const choices = [
      name && button(t("lessons.take", { name }), () => this.open(lesson)),
      puzzle && button(t("lessons.play", puzzle), () => this.#picker.play(puzzle)),
    ];
    return [html("p", {}, text), html("div", { class: "choices" }, ...choices.filter(Boolean))];
  }

  #list() {
    attempt("doing.opening", async (signal) => {
      const [course, suggested] = await courseAndSuggestion(signal);
      const item = ({ code, name, idea }) => {
        const done = Math.min(EXERCISES, exercisesDone(code).length);
        const progress = html("span", { class: "done" }, done === EXERCISES ? "✓" : `${done} / ${EXERCISES}`);
        return button([html("span", { class: "code" }, code), ` ${name}`, progress, html("small", {}, idea)], () => this.open(code));
      };
      const count = course.filter(({ code }) => exercisesDone(code).length >= EXERCISES).length;
      setText("lessons-done", t("lessons.done", { count, total: course.length }));
      $("lessons-next").replaceChildren(...this.suggestion(course, suggested));
      $("course").replaceChildren(...course.map(item));
    });
  }

  open(code) {
    setText("lesson-title", "");
    $("lesson-viewer").hidden = true;
    $("lesson-pages").replaceChildren();
    this.#lesson = this.#exercise = null;
    openDialog("lesson");
    attempt("doing.opening", async (signal) => {
      this.#lesson = await fetchLesson(code, signal);
      setText("lesson-title", `${this.#lesson.name} (${code})`);
      this.#turnTo(EXAMPLE);
    });
  }

  /** The pages are the example, the lesson's own exercises, and then any number of fresh ones. */
  #turnTo(page) {
    if (!this.#lesson) return;
    const { technique, name, idea, proof, example, worked, exercises } = this.#lesson;
    noteChange();
    attempt("doing.dealing", async (signal) => {
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      this.#exercise = page === EXAMPLE ? null : (exercises[page] ?? (await call("coach/exercise", { technique, seed }, signal)));
      this.#page = page;
      const heading = { tone: "hint", title: name, code: technique };
      if (this.#exercise) this.#viewer.show(this.#exercise, [{ ...heading, text: t("lesson.task"), note: idea }]);
      else this.#viewer.show(example, [{ ...heading, text: idea, note: `${proof} ${t("lesson.see")}` }, ...reasonCards(worked)]);
      this.#showPages();
    });
  }

  #showPages() {
    const done = exercisesDone(this.#lesson.technique);
    const tab = (page, label) => Object.assign(button(label, () => this.#turnTo(page)), { ariaPressed: String(page === this.#page) });
    const exercises = this.#lesson.exercises.map((_, page) => tab(page, done.includes(page) ? `${page + 1} ✓` : `${page + 1}`));
    $("lesson-pages").replaceChildren(tab(EXAMPLE, t("lesson.example")), ...exercises);
    $("lesson-cross").disabled = $("lesson-show").disabled = !this.#exercise;
    setText("lesson-next", t(this.#page + 1 < exercises.length ? "lesson.next" : "lesson.fresh"));
  }

  /** A tap marks the nearest edge, and a drag the first edge that it passes. */
  #watchBoard() {
    const { board } = this.#viewer;
    let down = null;
    board.element.oncontextmenu = (event) => event.preventDefault();
    board.element.addEventListener("pointerdown", (event) => (down = event));
    board.element.addEventListener("pointerup", (up) => {
      const first = down;
      down = null;
      if (!first || !this.#exercise || this.#viewer.isGesture()) return;
      const [from, to] = [first, up].map((event) => board.placeOf(event));
      const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
      const isDrag = Math.hypot(up.x - first.x, up.y - first.y) > TAP_PIXELS && length > DRAG_CELLS;
      const place = isDrag ? from.map((at, axis) => Math.round(at) + (0.4 * (to[axis] - at)) / length) : from;
      const edge = edgeAt(this.#viewer.drawing, place);
      if (edge) this.#answer(edge, first.button === 2);
    });
  }

  /** The arrows move a cursor, and with Shift they mark the edge that it passes. */
  #watchKeys() {
    const { board } = this.#viewer;
    let cell = [0, 0];
    board.element.dataset.name = "lesson.board";
    board.element.setAttribute("aria-label", t("lesson.board"));
    board.element.setAttribute("tabindex", 0);
    board.element.onblur = () => board.showCursor(null);
    board.element.onkeydown = (event) => {
      const way = DIRECTIONS[event.key.replace("Arrow", "").toLowerCase()];
      const { drawing } = this.#viewer;
      if (!way) return;
      event.preventDefault();
      const from = drawing.holds(cell) ? cell : [0, 0];
      const next = from.map((at, axis) => at + way[axis]);
      cell = drawing.holds(next) ? next : from;
      board.showCursor(cell);
      if (event.shiftKey && this.#exercise && cell === next) this.#answer(edgeBetween(from, next));
    };
  }

  #answer(edge, asCross = false) {
    const kind = asCross || $("lesson-cross").ariaPressed === "true" ? "crosses" : "lines";
    const [grid, page, { technique }] = [this.#exercise, this.#page, this.#lesson];
    if (grid.lines.concat(grid.crosses).some((marked) => String(marked) === String(edge))) return;
    attempt("doing.checking", async (signal) => {
      const move = { [kind]: [edge] };
      const { verdict, text, proof } = await call("coach/judge", { technique, grid, ...move, language: settings.language }, signal);
      const look = { wanted: { tone: "good", played: move }, wrong: { tone: "wrong", marks: [{ role: "wrong", ...move }] } }[verdict];
      const cards = [{ ...look, title: t(`lesson.${verdict}`), text }, ...(proof?.steps ? reasonCards(proof) : [])];
      this.#viewer.show({ ...grid, [kind]: [...grid[kind], edge] }, cards);
      if (verdict === "wanted" && page < EXERCISES) countExercise(technique, page);
      this.#showPages();
    });
  }

  #showAnswer() {
    const grid = this.#exercise;
    attempt("doing.checking", async (signal) => {
      const hint = await call("hint", { grid, language: settings.language }, signal);
      if (hint.steps) this.#viewer.show(grid, reasonCards(hint));
    });
  }
}
