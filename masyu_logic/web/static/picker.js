// Choosing the next puzzle: dealt, daily, from the catalogue, pasted, or one that was put aside.

import { Refusal, call, callPatiently, ignoreExpected } from "./api.js";
import { Catalogue } from "./catalogue.js";
import { closeDialogs } from "./dialogs.js";
import { $, button, clockText, html, onSubmit } from "./dom.js";
import { firstGame } from "./engine.js";
import { LEVELS, levelBadge, sizeText, titleOf } from "./levels.js";
import { shelved } from "./records.js";
import { settings } from "./settings.js";
import { hasWon } from "./statistics.js";
import { Trouble, attempt } from "./tasks.js";
import { t, worded } from "./words.js";

const DEALING_SECONDS = 30;
const PASTE_FAULTS = {
  several: /several puzzles/,
  symbols: /legend/,
  ragged: /cells, \d+ expected|cells wide/,
  variant: /variant|not (a |plain )?Masyu|other rules/i,
  size: /a board is from|limit|too (large|small)|at least|at most/,
  damaged: /cut off|damaged|too (short|long)|not valid|ends |link's body/,
  unknown: /(?:)/,
};

const putAside = () => shelved().filter(({ shelf }) => shelf !== "won");

function today() {
  const now = new Date();
  return new Date(now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** The form's three fields, as the service takes them. */
function legendOf({ white, black, empty }) {
  const meanings = Object.entries({ W: white, B: black, ".": empty });
  return meanings.flatMap(([meaning, symbols]) => [...symbols.replace(/[\s,]/g, "")].map((symbol) => `${symbol}=${meaning}`)).join(",") || null;
}

/** The service gives the cause in English. Other languages say which kind it is, and on which line. */
function explainPaste(error, form) {
  if (!(error instanceof Refusal)) throw error;
  const [kind] = Object.entries(PASTE_FAULTS).find(([, pattern]) => pattern.test(error.message));
  const [, line] = error.message.match(/^line (\d+)/) ?? [];
  const english = error.message.split(/;| \(a grid in other|: give a legend/)[0];
  const said = [line && t("paste.line", { line }), t(`paste.cause.${kind}`)].filter(Boolean).join(" ");
  const cause = settings.language === "en" ? english : said;
  if (kind === "symbols") form.querySelector("details").open = true;
  throw new Trouble(t(["several", "symbols"].includes(kind) ? `paste.${kind}` : "paste.unreadable", { cause }));
}

/** The grid in some text, read with the symbols that a paste form has been given. */
export function readPasted(form, text, signal) {
  const legend = legendOf(Object.fromEntries(new FormData(form)));
  return call("parse", { text, ...(legend && { legend }) }, signal).catch((error) => explainPaste(error, form));
}

async function ownPuzzle(grid, signal) {
  const verdict = await call("verify", { grid, language: settings.language }, signal);
  if (verdict.status === "unsolvable") throw new Trouble(verdict.text);
  const headStart = grid.lines.length + grid.crosses.length > 0;
  return [grid, { title: "Your puzzle", note: verdict.status === "ambiguous" ? verdict.text : undefined, headStart }];
}

export class Picker {
  #session;
  #catalogue = new Catalogue((entry) => this.play(entry));

  constructor(session) {
    this.#session = session;
    this.#offerLevels();
    onSubmit("deal", ({ width, height, level }) => this.#deal(Number(width), Number(height), level));
    onSubmit("paste", (fields) => this.#paste(fields));
    $("new-game").addEventListener("opening", () => this.#showChoices());
    $("menu").addEventListener("opening", () => ($("previous").hidden = putAside().length === 0));
    $("previous").onclick = () => this.restore(putAside()[0]?.key);
  }

  #offerLevels() {
    for (const [level, { width, height }] of Object.entries(LEVELS)) {
      const label = () => [levelBadge(level), ` ${width}×${height}`];
      const deal = () => this.#deal(width, height, level);
      $("presets").append(button(label(), deal));
      $("levels").append(button([...label(), html("small", ...worded(`level.${level}.meaning`))], deal));
      $("dailies").append(button([levelBadge(level), html("span")], () => this.#daily(level)));
      $("deal").elements.level.append(html("option", ...worded(`level.${level}`, { value: level })));
    }
  }

  #showChoices() {
    const choice = ({ key, about, game, seconds }) => {
      const facts = t("shelf.facts", { size: sizeText(game.grid.rows), count: game.grid.lines.length, time: clockText(game.elapsed + seconds) });
      return button([titleOf(about), html("small", {}, facts)], () => this.restore(key));
    };
    $("shelf").hidden = putAside().length === 0;
    $("shelf-games").replaceChildren(...putAside().map(choice));
    Object.keys(LEVELS).forEach(async (level, index) => {
      const mark = $("dailies").children[index].lastChild;
      const daily = await call("coach/daily", { date: today(), level }).catch(ignoreExpected);
      mark.textContent = daily ? ` ${sizeText(daily.rows)}${hasWon(`${daily.date} ${level}`) ? " ✓" : ""}` : "";
    });
  }

  /** Resume the stored game, or else start the catalogue's first puzzle. */
  async open() {
    const first = firstGame && { game: firstGame.view.game, about: this.#catalogue.about(firstGame.entry) };
    const resumed = await this.#session.resume(first);
    const page = await callPatiently("catalogue", { limit: 1 });
    const [entry] = page.entries;
    this.#catalogue.learn(page);
    if (!resumed) await this.#session.start({ rows: entry.rows }, this.#catalogue.about(entry));
    else await this.#describe().catch(ignoreExpected);
  }

  /** Numbers and scores can change between releases, so a catalogue puzzle is looked up by its ID. */
  async #describe() {
    const { about, view } = this.#session;
    const { id, grid } = view.game;
    if (about.number) {
      const found = this.#catalogue.about((await call("catalogue", { id })).entries[0]);
      if (Object.keys(found).some((key) => found[key] !== about[key])) this.#session.describe(id, found);
    } else if (about.score === undefined) {
      const { level, score } = await call("rate", { grid });
      this.#session.describe(id, level && !about.date ? { level, score } : { score });
    }
  }

  /** The catalogue's next puzzle that has not been won, or else another like this one. */
  next() {
    const { about, drawing } = this.#session;
    if (about.number) return this.#start("doing.opening", async (signal) => this.#choice(await this.#catalogue.after(about, signal)));
    const level = about.level ?? "easy";
    const { width, height } = about.dealt ? drawing : LEVELS[level];
    return this.#deal(width, height, level);
  }

  #choice(entry) {
    this.#catalogue.remember(entry);
    return [{ rows: entry.rows }, this.#catalogue.about(entry), entry.id];
  }

  play(entry) {
    return this.#start("doing.opening", () => this.#choice(entry));
  }

  restore(key) {
    const record = shelved().find((one) => one.key === key);
    return record && this.#replace("doing.opening", (signal) => this.#session.restore(record, signal));
  }

  #daily(level) {
    return this.#start("doing.opening", async (signal) => {
      const { rows, date, id } = await call("coach/daily", { date: today(), level }, signal);
      return [{ rows }, { title: "Daily puzzle", date, level }, id];
    });
  }

  #deal(width, height, level) {
    return this.#start("doing.dealing", async (signal) => {
      const [seed] = crypto.getRandomValues(new Uint32Array(1));
      const grid = await call("generate", { width, height, level, seed, time_limit: DEALING_SECONDS }, signal).catch((error) => {
        throw error.problem?.error === "budget_exceeded" ? new Trouble(t("trouble.no_deal")) : error;
      });
      return [grid, { title: "Fresh puzzle", level, dealt: true }];
    });
  }

  #paste({ text }) {
    return this.#start("doing.reading", async (signal) => {
      const grid = await readPasted($("paste"), text, signal);
      const choice = await ownPuzzle(grid, signal);
      $("paste").reset();
      return choice;
    });
  }

  /** `read` gives the grid of a link. Following the link again carries its game on. */
  playLink(read) {
    return this.#start("doing.opening", async (signal) => {
      const [grid, about] = await ownPuzzle(await read(signal), signal);
      const games = [this.#session.view, ...shelved()].map(({ game }) => game);
      return [grid, about, games.find((game) => String(game.grid.rows) === String(grid.rows))?.id];
    });
  }

  playGrid(grid) {
    return this.#start("doing.opening", (signal) => ownPuzzle(grid, signal));
  }

  /** `find` gives a grid, what is known about it, and the ID under which an unfinished game of it is carried on. */
  #start(doing, find) {
    return this.#replace(doing, async (signal) => {
      const [grid, about, id] = await find(signal);
      const { view } = this.#session;
      // A finished game is reopened only as that day's puzzle, for its review.
      const isWanted = ({ game, solved, about: { date } }) => game.id === id && (!solved || (date && date === about.date));
      const begun = id && shelved().find(isWanted);
      if (isWanted({ ...view, about: this.#session.about })) this.#session.describe(id, about);
      else if (begun) await this.#session.restore({ ...begun, about: { ...begun.about, ...about } }, signal);
      else await this.#session.start(grid, about, signal);
    });
  }

  /** The game in progress is replaced only once the new one is ready. */
  #replace(doing, work) {
    return attempt(doing, async (signal) => {
      await work(signal);
      closeDialogs();
      this.#describe().catch(ignoreExpected);
    });
  }
}
