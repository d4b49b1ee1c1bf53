// Games played and won, by level.

import { $, clockText, html, levelBadge } from "./dom.js";
import { LEVELS } from "./levels.js";
import { Slot } from "./store.js";

const BLANK = { played: 0, won: 0, unaided: 0, seconds: 0, best: 0 };

const slot = new Slot(
  "statistics",
  "table of statistics",
  ({ levels, catalogue }) =>
    Array.isArray(catalogue) &&
    Object.values(levels).every((row) => Object.keys(BLANK).every((name) => Number.isFinite(row[name]))),
);

let totals = slot.read() ?? { levels: {}, catalogue: [] };
slot.onChange(() => (totals = slot.read() ?? totals));

const rowFor = (about) => (totals.levels[about.level ?? "unrated"] ??= { ...BLANK });

/** Catalogue puzzles are remembered by ID, because their numbers can change between releases. */
export const hasWon = (id) => totals.catalogue.includes(id);

export function countGame(about) {
  rowFor(about).played += 1;
  slot.write(totals);
}

/** True if it beats an earlier best time. */
export function countWin(about, game) {
  const row = rowFor(about);
  const isRecord = row.won > 0 && game.elapsed < row.best;
  if (isRecord || row.won === 0) row.best = game.elapsed;
  row.won += 1;
  // A pasted puzzle may get its level only after the first move.
  row.played = Math.max(row.played, row.won);
  row.unaided += game.hints_used ? 0 : 1;
  row.seconds += game.elapsed;
  if (about.number && !hasWon(game.id)) totals.catalogue.push(game.id);
  slot.write(totals);
  return isRecord;
}

export function showStatistics() {
  const rows = Object.keys({ ...LEVELS, ...totals.levels }).map((level) => {
    const { played, won, unaided, seconds, best } = totals.levels[level] ?? BLANK;
    const times = [best, seconds / won].map((time) => (won ? clockText(time) : "–"));
    const cells = [played, won, unaided, ...times].map((value) => html("td", {}, value));
    return html("tr", {}, html("th", {}, levelBadge(level)), ...cells);
  });
  $("statistics").querySelector("tbody").replaceChildren(...rows);
  $("catalogue-won").textContent = `Catalogue puzzles won: ${totals.catalogue.length}`;
}
