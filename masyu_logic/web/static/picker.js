// Choosing the next puzzle: dealt, from the catalogue, or pasted.

import { Offline, Refusal, call, callPatiently } from "./api.js";
import { closeDialogs, topDialog } from "./dialogs.js";
import { $, button, capitalised, html, levelBadge, toast } from "./dom.js";
import { firstGame } from "./engine.js";
import { LEVELS } from "./levels.js";
import { settings } from "./settings.js";
import { hasWon } from "./statistics.js";

const DEALING_SECONDS = 30;

const aboutEntry = ({ number, rating: { level, score } }) => ({ title: `Puzzle ${number}`, number, level, score });
const isExpected = (error) => error instanceof Refusal || error instanceof Offline;

function ignoreExpected(error) {
  if (!isExpected(error)) throw error;
}

export class Picker {
  #session;
  #attempt = null;
  #number = $("pick").elements.number;

  constructor(session) {
    this.#session = session;
    this.#offerLevels();
    const onSubmit = (id, action) =>
      $(id).addEventListener("submit", (event) => {
        event.preventDefault();
        action(Object.fromEntries(new FormData($(id))));
      });
    onSubmit("deal", ({ width, height, level }) => this.#deal(Number(width), Number(height), level));
    onSubmit("pick", ({ number }) => this.#pick(Number(number)));
    onSubmit("paste", ({ text }) => this.#paste(text));
    this.#number.oninput = () => this.#preview();
    $("pick-next").onclick = () => this.#preview((Number(this.#number.value) % this.#total) + 1);
    $("pick-random").onclick = () => this.#preview(1 + Math.floor(Math.random() * this.#total));
    $("new-game").addEventListener("opening", () => this.#preview(session.about.number));
    for (const progress of document.querySelectorAll(".progress")) {
      progress.closest("dialog").addEventListener("close", () => {
        this.#attempt?.abort();
        progress.textContent = "";
      });
    }
  }

  get #total() {
    return Number(this.#number.max) || 1;
  }

  #offerLevels() {
    for (const [level, { width, height, meaning }] of Object.entries(LEVELS)) {
      const label = () => [levelBadge(level), ` ${width}×${height}`];
      const deal = () => this.#deal(width, height, level);
      $("presets").append(button(label(), deal));
      $("levels").append(button([...label(), html("small", {}, meaning)], deal));
      $("deal").elements.level.append(html("option", { value: level }, capitalised(level)));
    }
  }

  /** Resume the stored game, or else start the catalogue's first puzzle. */
  async open() {
    const first = firstGame && { game: firstGame.view.game, about: aboutEntry(firstGame.entry) };
    const resumed = await this.#session.resume({ otherwise: first });
    const { total, entries } = await callPatiently("catalogue", { limit: 1 });
    this.#number.max = total;
    if (!resumed) await this.#session.start(entries[0], aboutEntry(entries[0]));
    else if (this.#session.about.number) await this.#renumber().catch(ignoreExpected);
    else if (this.#session.about.score === undefined) this.#rate().catch(ignoreExpected);
  }

  /** Numbers and scores can change between releases. */
  async #renumber() {
    const { id } = this.#session.view.game;
    const { entries } = await call("catalogue", { id });
    this.#session.describe(id, aboutEntry(entries[0]));
  }

  /** The catalogue's next puzzle, or else another like this one. */
  next() {
    const { about, drawing } = this.#session;
    if (about.number) return this.#pick((about.number % this.#total) + 1);
    const level = about.level ?? "easy";
    const { width, height } = about.dealt ? drawing : LEVELS[level];
    return this.#deal(width, height, level);
  }

  async #preview(number = Number(this.#number.value)) {
    if (number !== Number(this.#number.value)) this.#number.value = number;
    let parts;
    try {
      const [{ id, rows, rating }] = (await call("catalogue", { number })).entries;
      const facts = ` ${rows[0].length}×${rows.length}, score ${rating.score}${hasWon(id) ? ", won ✓" : ""}`;
      parts = [levelBadge(rating.level), facts];
    } catch (error) {
      ignoreExpected(error);
      parts = [error instanceof Offline ? error.message : `Choose a number from 1 to ${this.#total}.`];
    }
    if (number === Number(this.#number.value)) $("preview").replaceChildren(...parts);
  }

  #pick(number) {
    return this.#start("Opening…", async (signal) => {
      const [entry] = (await call("catalogue", { number }, signal)).entries;
      return [entry, aboutEntry(entry)];
    });
  }

  #deal(width, height, level) {
    return this.#start("Dealing…", async (signal) => {
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      const grid = await call("generate", { width, height, level, seed, time_limit: DEALING_SECONDS }, signal);
      return [grid, { title: "Fresh puzzle", level, dealt: true }];
    });
  }

  #paste(text) {
    return this.#start("Reading…", async (signal) => {
      const grid = await call("parse", { text }, signal);
      const verdict = await call("verify", { grid, language: settings.language }, signal);
      if (verdict.status === "unsolvable") throw new Refusal(verdict);
      $("paste").reset();
      const note = verdict.status === "ambiguous" ? `${verdict.text} Any valid loop wins.` : undefined;
      return [grid, { title: "Your puzzle", note }];
    });
  }

  /** The game in progress is replaced only once the new one is ready. */
  async #start(doing, find) {
    this.#attempt?.abort();
    const { signal } = (this.#attempt = new AbortController());
    const progress = topDialog()?.querySelector(".progress");
    const say = (text, failed) => {
      if (!progress) return toast(text);
      progress.textContent = text;
      progress.classList.toggle("failed", failed);
    };
    if (progress) say(doing, false);
    try {
      const [grid, about] = await find(signal);
      await this.#session.start(grid, about, signal);
      closeDialogs();
      if (about.score === undefined) this.#rate().catch(ignoreExpected);
    } catch (error) {
      if (signal.aborted) return;
      ignoreExpected(error);
      say(capitalised(error.message), true);
    }
  }

  async #rate() {
    const { id, grid } = this.#session.view.game;
    const { level, score } = await call("rate", { grid });
    this.#session.describe(id, level ? { level, score } : { score });
  }
}
