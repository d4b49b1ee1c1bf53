// A technique's definition, the list of lessons, and a lesson with its exercises.

import { reasonCards } from "./advice.js";
import { call } from "./api.js";
import { noteChange, openDialog } from "./dialogs.js";
import { $, button, html, setText } from "./dom.js";
import { EXERCISES, countExercise, courseAndSuggestion, exercisesDone } from "./learning.js";
import { settings } from "./settings.js";
import { attempt } from "./tasks.js";
import { Viewer } from "./viewer.js";
import { t } from "./words.js";

const EXAMPLE = -1;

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
  #course = [];

  constructor(picker) {
    this.#picker = picker;
    addEventListener("click", (event) => {
      const code = event.composedPath()[0].closest?.("[data-technique]")?.dataset.technique;
      if (code) this.#define(code);
    });
    $("lessons").addEventListener("opening", () => this.#list());
    $("lesson").addEventListener("close", () => $("lessons").open && !$("lesson").open && this.#list());
    $("lesson-cross").onclick = () => this.#viewer.pen.toggle("cross");
    this.#viewer.addEventListener("tool", () => ($("lesson-cross").ariaPressed = String(this.#viewer.pen.tool === "cross")));
    $("lesson-show").onclick = () => this.#showAnswer();
    $("lesson-next").onclick = () => (this.#onward ? this.open(this.#onward) : this.#turnTo(this.#pageAfter));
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
      this.#definition.show(example, reasonCards(worked, t));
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
    this.#viewer.pen?.toggle("line");
    $("lesson-cross").disabled = $("lesson-show").disabled = true;
    openDialog("lesson");
    attempt("doing.opening", async (signal) => {
      this.#course = (await call("coach/lessons", {}, signal)).map(({ code }) => code);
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
      if (this.#exercise) this.#viewer.show(this.#exercise, [{ ...heading, text: t("lesson.task"), note: idea }], (move) => this.#answer(move));
      else this.#viewer.show(example, [{ ...heading, text: idea, note: `${proof} ${t("lesson.see")}` }, ...reasonCards(worked, t)]);
      this.#showPages();
    });
  }

  #showPages() {
    const done = exercisesDone(this.#lesson.technique);
    const tab = (page, label) => Object.assign(button(label, () => this.#turnTo(page)), { ariaPressed: String(page === this.#page) });
    const exercises = this.#lesson.exercises.map((_, page) => tab(page, done.includes(page) ? `${page + 1} ✓` : `${page + 1}`));
    const more = Object.assign(tab(Math.max(this.#page + 1, exercises.length), "+"), { ariaLabel: t("lesson.fresh"), title: t("lesson.fresh") });
    $("lesson-pages").replaceChildren(tab(EXAMPLE, t("lesson.example")), ...exercises, more);
    $("lesson-cross").disabled = $("lesson-show").disabled = !this.#exercise;
    setText("lesson-next", t(this.#onward ? "lesson.onward" : this.#pageAfter < exercises.length ? "lesson.next" : "lesson.fresh"));
  }

  /** After the last exercise come those that were skipped, and then fresh ones. */
  get #pageAfter() {
    const skipped = this.#lesson?.exercises.findIndex((_, page) => page !== this.#page && !exercisesDone(this.#lesson.technique).includes(page));
    return this.#page === EXERCISES - 1 && skipped >= 0 ? skipped : this.#page + 1;
  }

  /** The next unfinished lesson, once this one is finished. */
  get #onward() {
    const isFinished = (code) => exercisesDone(code).length >= EXERCISES;
    if (!this.#exercise || !isFinished(this.#lesson.technique)) return undefined;
    const at = this.#course.indexOf(this.#lesson.technique);
    return [...this.#course.slice(at), ...this.#course].find((code) => !isFinished(code));
  }

  #answer(move) {
    const [grid, page, { technique }] = [this.#exercise, this.#page, this.#lesson];
    attempt("doing.checking", async (signal) => {
      const { verdict, edge, text, proof } = await call("coach/judge", { technique, grid, ...move, language: settings.language }, signal);
      // Of a drag's edges, the verdict is about one.
      const judged = { [move.lines.length ? "lines" : "crosses"]: [edge] };
      const look = { wanted: { tone: "good", played: judged }, wrong: { tone: "wrong", marks: [{ role: "wrong", ...judged }] } }[verdict];
      const [title, reasons] = [t(`lesson.${verdict}`), proof?.steps ? reasonCards(proof, t) : []];
      const wrong = { tone: "wrong", code: "", title };
      // A wrong answer opens on its reason, and the first frame only points at the mark.
      if (verdict === "wrong" && reasons.length > 1) this.#viewer.tell(reasons.map((card, step) => (step > 1 ? card : { ...card, ...wrong })), 1);
      else this.#viewer.tell([{ ...look, title, text }, ...reasons]);
      if (verdict === "wanted" && page < EXERCISES) countExercise(technique, page);
      this.#showPages();
    });
  }

  #showAnswer() {
    const grid = this.#exercise;
    attempt("doing.checking", async (signal) => {
      const hint = await call("hint", { grid, language: settings.language }, signal);
      if (hint.steps) this.#viewer.show(grid, reasonCards(hint, t), (move) => this.#answer(move));
    });
  }
}
