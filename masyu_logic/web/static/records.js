// A game as the browser stores it, and the shelf of games that were put aside.

import { cardsOf } from "./advice.js";
import { Drawing } from "./marks.js";
import { kept } from "./store.js";

const SHELF_GAMES = 12;
// In characters, which leaves most of a browser's storage to the game in progress.
const SHELF_SIZE = 1_500_000;

export function isRecord({ game, about, edits, seconds, advice, finding }) {
  // These throw on malformed data. The game itself is the server's to judge.
  new Drawing({ rows: ["."] }, edits);
  for (const said of [advice, finding]) if (said) cardsOf(said);
  return Boolean(game) && typeof about.title === "string" && Number.isFinite(seconds) && seconds >= 0;
}

/** What can be shown of a stored game before the engine has read it. Null if it might be misread. */
export function previewOf({ game, solved = false }, newestVersion) {
  try {
    new Drawing(game.grid).cells();
  } catch {
    return null;
  }
  if (!(game.version <= newestVersion && Number.isFinite(game.elapsed))) return null;
  const flags = { solved, won: solved && !game.solution_shown, hints_left: null, can_undo: game.undo?.length > 0, can_redo: false };
  return { game, ...flags, violations: [], automatic_crosses: [], paths: [] };
}

const shelf = kept(
  "shelf",
  () => ({ games: [] }),
  ({ games }) => games.every((record) => isRecord(record) && new Drawing(record.game.grid)),
);

/** The latest first. Each has a `key` besides what a record has. */
export const shelved = () => shelf.value.games;

export function shelve(record) {
  const key = `${Date.now()} ${Math.random()}`;
  const games = [{ ...record, key }, ...shelved()].slice(0, SHELF_GAMES);
  while (games.length > 1 && JSON.stringify(games).length > SHELF_SIZE) games.pop();
  shelf.value.games = games;
  shelf.save();
  return key;
}

export function unshelve(key) {
  shelf.value.games = shelved().filter((record) => record.key !== key);
  shelf.save();
}
