// Browsing the catalogue, a page at a time.

import { call } from "./api.js";
import { $, button, html, onSubmit } from "./dom.js";
import { LEVELS, sizeText } from "./levels.js";
import { shelved } from "./records.js";
import { hasWon } from "./statistics.js";
import { kept } from "./store.js";
import { Trouble, attempt } from "./tasks.js";
import { t, worded } from "./words.js";

const PAGE = 40;

const place = kept(
  "catalogue",
  () => ({ level: "", edition: 0, offset: 0, id: "" }),
  ({ level, edition, offset }) => (!level || level in LEVELS) && [edition, offset].every((number) => Number.isInteger(number) && number >= 0),
);

export class Catalogue {
  #play;
  #edition = 0;
  #matches = 0;
  #filters = $("filters").elements;

  constructor(play) {
    this.#play = play;
    this.#filters.level.append(...Object.keys(LEVELS).map((level) => html("option", ...worded(`level.${level}`, { value: level }))));
    $("catalogue").addEventListener("opening", () => this.#show());
    $("filters").onchange = () => this.#show({ level: this.#filters.level.value, edition: Number(this.#filters.edition.value), offset: 0 });
    $("page-back").onclick = () => this.#show({ offset: Math.max(0, place.value.offset - PAGE) });
    $("page-on").onclick = () => this.#show({ offset: place.value.offset + PAGE });
    $("pick-random").onclick = () => this.#pick({ ...this.#query(), offset: Math.floor(Math.random() * this.#matches), limit: 1 });
    onSubmit("pick", ({ number }) => this.#pick({ ...this.#query(), level: undefined, number: Number(number) }));
  }

  /** Take note of the current edition, from any page of it. */
  learn({ entries: [{ edition }] }) {
    this.#edition = edition;
  }

  about({ number, edition, rating: { level, score } }) {
    return { title: `Puzzle ${number}`, number, level, score, earlierEdition: edition < this.#edition ? edition : 0 };
  }

  /** The first puzzle after this one, in its edition, that has not been won. It keeps to the level being browsed. */
  async after({ number, earlierEdition, level }, signal) {
    const query = { limit: PAGE, edition: earlierEdition || undefined, level: level === place.value.level ? level : undefined };
    const ask = async (offset) => (await call("catalogue", { ...query, offset }, signal)).entries;
    let next;
    for (let offset = query.level ? 0 : number, page; (page = await ask(offset)).length; offset += PAGE) {
      const later = page.filter((entry) => entry.number > number);
      const fresh = later.find(({ id }) => !hasWon(id));
      if (fresh) return fresh;
      next ??= later[0];
    }
    return next ?? (await ask(0))[0];
  }

  /** The catalogue opens next at this puzzle's page, unless the player is browsing one level. */
  remember({ id, number, edition = this.#edition }) {
    place.value.id = id;
    if (!place.value.level) Object.assign(place.value, { offset: PAGE * Math.floor((number - 1) / PAGE), edition: edition < this.#edition ? edition : 0 });
    place.save();
  }

  #query() {
    return { level: place.value.level || undefined, edition: place.value.edition || undefined };
  }

  #pick(query) {
    attempt("doing.opening", async (signal) => {
      const { entries } = await call("catalogue", query, signal).catch((error) => {
        throw error.problem?.error === "not_found" ? new Trouble(t("catalogue.no_such")) : error;
      });
      if (entries.length) this.#play(entries[0]);
    });
  }

  #tile(entry) {
    const { id, number, rows, rating } = entry;
    const state = hasWon(id) ? "won" : shelved().some(({ game, solved }) => game.id === id && !solved) ? "begun" : "";
    const tile = button([html("b", {}, number), html("small", {}, sizeText(rows))], () => this.#play(entry));
    const facts = [t("title.number", entry), t(`level.${rating.level}`), sizeText(rows), t("score", rating), state && t(`catalogue.${state}`)];
    tile.title = tile.ariaLabel = facts.filter(Boolean).join(", ");
    Object.assign(tile.dataset, { level: rating.level, state });
    if (id === place.value.id) tile.ariaCurrent = "true";
    return tile;
  }

  #show(changes = {}) {
    Object.assign(place.value, changes);
    place.save();
    const { level, edition, offset } = place.value;
    const editions = Array.from({ length: this.#edition }, (_, index) => this.#edition - index);
    const option = (number) => html("option", { value: number === this.#edition ? 0 : number }, t("catalogue.edition", { number }));
    this.#filters.edition.replaceChildren(...editions.map(option));
    this.#filters.edition.hidden = editions.length < 2;
    this.#filters.edition.value = edition;
    this.#filters.level.value = level;
    attempt("doing.opening", async (signal) => {
      const { total, matches, entries } = await call("catalogue", { ...this.#query(), offset, limit: PAGE }, signal);
      if (offset && !entries.length) return this.#show({ offset: 0 });
      this.#matches = matches;
      $("pick").elements.number.max = total;
      $("tiles").replaceChildren(...entries.map((entry) => this.#tile(entry)));
      $("tiles").querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
      $("page-count").textContent = `${offset / PAGE + 1} / ${Math.ceil(matches / PAGE)}`;
      $("page-back").disabled = offset === 0;
      $("page-on").disabled = offset + PAGE >= matches;
    });
  }
}
