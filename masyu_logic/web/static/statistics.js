// Games played and won by level, and the best times by level and size.

import { $, clockText, html } from "./dom.js";
import { LEVELS, levelBadge, sizeText } from "./levels.js";
import { kept } from "./store.js";
import { t } from "./words.js";

// `best` is release 1.0's best time, of any size and with any help. It is shown, but no longer set.
const BLANK = { played: 0, won: 0, unaided: 0, seconds: 0, best: 0 };
const MOST_KNOWN = 500;

const totals = kept(
  "statistics",
  () => ({ levels: {}, bests: {}, catalogue: [], dailies: [], known: [] }),
  ({ levels, catalogue, bests = {}, dailies = [], known = [] }) =>
    [catalogue, dailies, known].every(Array.isArray) &&
    Object.values(bests).every(Number.isFinite) &&
    Object.values(levels).every((row) => Object.keys(BLANK).every((name) => Number.isFinite(row[name]))),
);

const levelOf = (about) => about.level ?? "unrated";
const rowFor = (about) => (totals.value.levels[levelOf(about)] ??= { ...BLANK });

/** A catalogue puzzle is remembered by its ID, because its number can change. A daily one goes by "date level". */
export const hasWon = (key) => totals.value.catalogue.includes(key) || totals.value.dailies.includes(key);

export function countGame(about) {
  rowFor(about).played += 1;
  totals.save();
}

function markKnown(id) {
  if (totals.value.known.includes(id)) return;
  totals.value.known = [...totals.value.known, id].slice(-MOST_KNOWN);
  totals.save();
}

/** Help is remembered by the puzzle, so that starting it again does not make a win unaided. */
export function countHelp({ id, hints_used, solution_shown }) {
  if (hints_used || solution_shown) markKnown(id);
}

/** True if it beats an earlier best time. */
export function countWin(about, game) {
  const { bests, catalogue, dailies, known } = totals.value;
  const row = rowFor(about);
  const isUnaided = !game.hints_used && !about.headStart && !known.includes(game.id) && !hasWon(game.id);
  // A restart sets the clock back, but not what the player has learnt.
  const isTimed = isUnaided && !about.restarted;
  const kind = `${levelOf(about)} ${sizeText(game.grid.rows)}`;
  const isRecord = isTimed && game.elapsed < bests[kind];
  if (isRecord || (isTimed && !(kind in bests))) bests[kind] = game.elapsed;
  row.won += 1;
  // A pasted puzzle may get its level only after the first move.
  row.played = Math.max(row.played, row.won);
  row.unaided += isUnaided ? 1 : 0;
  row.seconds += game.elapsed;
  if ((about.number || about.date) && !hasWon(game.id)) catalogue.push(game.id);
  if (about.date) dailies.push(`${about.date} ${about.level}`);
  markKnown(game.id);
  totals.save();
  return isRecord;
}

export function resetStatistics() {
  Object.assign(totals.value, { levels: {}, bests: {} });
  totals.save();
  showStatistics();
}

export function showStatistics() {
  const { levels, bests, catalogue } = totals.value;
  const names = [...Object.keys(LEVELS), ...("unrated" in levels ? ["unrated"] : [])];
  const row = (level, ...values) => html("tr", {}, html("th", {}, levelBadge(level)), ...values.map((value) => html("td", {}, value)));
  const counts = names.map((level) => {
    const { played, won, unaided, seconds } = levels[level] ?? BLANK;
    return row(level, played, won, unaided, won ? clockText(seconds / won) : "–");
  });
  const times = names.flatMap((level) => {
    const sizes = Object.keys(bests).filter((kind) => kind.startsWith(`${level} `)).sort(new Intl.Collator("en", { numeric: true }).compare);
    const earlier = levels[level]?.best ? [row(level, t("statistics.earlier"), clockText(levels[level].best))] : [];
    return [...sizes.map((kind) => row(level, kind.split(" ")[1], clockText(bests[kind]))), ...earlier];
  });
  $("counts").replaceChildren(...counts);
  $("bests").replaceChildren(...times);
  $("catalogue-won").textContent = t("statistics.catalogue", { count: catalogue.length });
}
