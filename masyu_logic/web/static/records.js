// A game as the browser stores it, and the shelf of games that were put aside.

import { cardsOf, edgesOf } from "./advice.js";
import { VERSION } from "./logbook.js";
import { Drawing } from "./marks.js";
import { kept } from "./store.js";
import { t } from "./words.js";

// Each kind has its own room, so that restarts and idle deals do not use up the places of games with work in them.
const ROOM = { untouched: 3, won: 4, restarted: 4, begun: 12 };
// In characters, which leaves most of a browser's storage to the game in progress.
const SHELF_SIZE = 1_500_000;

export function isRecord({ game, about, edits, seconds, advice, finding, shadingUndo = [] }) {
  // These throw on malformed data. The game itself is the server's to judge.
  new Drawing({ rows: ["."] }, edits);
  for (const { was } of shadingUndo) Object.keys(was);
  for (const said of [advice, finding]) if (said) cardsOf(said, t);
  return Boolean(game) && typeof about.title === "string" && Number.isFinite(seconds) && seconds >= 0;
}

/** What can be shown of a stored game before the engine has read it. Null if it might be misread. */
export function previewOf({ game, solved = false }) {
  try {
    new Drawing(game.grid).cells();
  } catch {
    return null;
  }
  if (!(game.version <= VERSION && Number.isFinite(game.elapsed))) return null;
  const flags = { solved, won: solved && !game.solution_shown, hints_left: null, can_undo: game.undo?.length > 0, can_redo: false };
  return { game, ...flags, violations: [], automatic_crosses: [], paths: [] };
}

const shelf = kept(
  "shelf",
  () => ({ games: [] }),
  ({ games }) => games.every((record) => isRecord(record) && new Drawing(record.game.grid)),
);

/** The latest first. Each has a `key`, and its kind as `shelf`, besides what a record has. */
export const shelved = () => shelf.value.games;

const marksOf = ({ game: { grid }, edits = [] }) => edgesOf(grid).length + edits.length;

/** The older games of a kind, from the one missed least: of the restarted ones the least drawn, and otherwise the oldest. */
function sparest(games, kind) {
  const own = games.slice(1).filter(({ shelf = "begun" }) => shelf === kind);
  return (kind === "restarted" ? own.sort((a, b) => marksOf(b) - marksOf(a)) : own).reverse();
}

/** Whether a game may be dropped to make space for another. Only a begun game may cost the player more than it holds. */
function givesWay(old, record) {
  if (record.shelf === "begun" || old.shelf === "untouched") return true;
  return old.shelf === record.shelf && (old.shelf === "won" || marksOf(old) <= marksOf(record));
}

export function shelve(record) {
  let games = [record, ...shelved()];
  const drop = (gone) => (games = games.filter((one) => one !== gone));
  const own = sparest(games, record.shelf);
  if (own.length >= ROOM[record.shelf]) drop(own[0]);
  for (const old of Object.keys(ROOM).flatMap((kind) => sparest(games, kind))) {
    if (givesWay(old, record) && JSON.stringify(games).length > SHELF_SIZE) drop(old);
  }
  shelf.value.games = games;
  shelf.save();
}

export function unshelve(key) {
  shelf.value.games = shelved().filter((record) => record.key !== key);
  shelf.save();
}
