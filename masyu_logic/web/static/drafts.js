// The setter's drafts, as the browser stores them. A draft has a `key`, a state, and the states to `undo` and `redo`.

import { countPearls } from "./rows.js";
import { kept, slots } from "./store.js";

const DRAFTS = "masyu.drafts";
// No draft is ever dropped for room, but its history is: only the latest few keep one, of so many cells each.
const HISTORIES = 4;
const HISTORY_CELLS = 50_000;

const isState = ({ rows, symmetry }) =>
  [null, "turn", "mirror", "positions"].includes(symmetry) && rows.length > 0 && rows.every((row) => row.match(/^[WB.]+$/) && row.length === rows[0].length);

const store = kept(
  "drafts",
  () => ({ drafts: [] }),
  ({ drafts }) => drafts.every((draft) => typeof draft.key === "string" && [draft, ...draft.undo, ...draft.redo].every(isState)),
);

export const stateOf = ({ rows, symmetry }) => ({ rows, symmetry });
export const newDraft = (rows) => ({ key: `${Date.now()} ${Math.random()}`, rows, symmetry: null, undo: [], redo: [] });

/** The one that was changed last comes first. */
export const allDrafts = () => store.value.drafts;
export const draftUnder = (key) => allDrafts().find((draft) => draft.key === key);
export const watchDrafts = (listener) => slots.get(DRAFTS).onChange(listener);

function write(drafts) {
  store.value.drafts = drafts;
  store.save();
}

export const discard = (key) => write(allDrafts().filter((draft) => draft.key !== key));

/** Store a draft. An empty one that another has followed is not worth a place in the list. */
export function keep(draft) {
  const steps = Math.ceil(HISTORY_CELLS / draft.rows.join("").length);
  const hasWork = ({ rows, undo, redo }) => countPearls(rows) + undo.length + redo.length > 0;
  const drafts = [{ ...draft, undo: draft.undo.slice(-steps) }, ...allDrafts().filter((other) => other.key !== draft.key && hasWork(other))];
  write(drafts.map((one, index) => (index < HISTORIES ? one : { ...one, undo: [], redo: [] })));
}

/** This browser's drafts that a file to import lacks, ahead of the file's. */
export function withOwnDrafts(values) {
  const theirs = JSON.parse(values[DRAFTS] ?? "null")?.drafts ?? [];
  const brought = new Set(theirs.map(({ rows }) => String(rows)));
  const own = allDrafts().filter(({ rows }) => countPearls(rows) && !brought.has(String(rows)));
  // A draft that has changed since the export is kept beside its older self.
  const renamed = own.map((draft) => (theirs.some(({ key }) => key === draft.key) ? { ...draft, key: newDraft().key } : draft));
  return own.length ? { ...values, [DRAFTS]: JSON.stringify({ version: 1, drafts: [...renamed, ...theirs] }) } : values;
}
