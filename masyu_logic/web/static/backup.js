// Everything that the page has stored, as one file. A browser may delete it: Safari does after a week unused.

import { openDialog } from "./dialogs.js";
import { $, download } from "./dom.js";
import { withOwnDrafts } from "./drafts.js";
import { shelved } from "./records.js";
import { askToPersist, slots } from "./store.js";
import { Trouble, attempt } from "./tasks.js";
import { t } from "./words.js";

const FORMAT = "masyu-browser-storage";
const VERSION = 1;
const MOST_BYTES = 20e6;

const isOurs = (key) => key.startsWith("masyu.");
// What cannot be read has its own download, and would only get the whole file refused.
const stored = () => Object.fromEntries(Object.entries(localStorage).filter(([key]) => isOurs(key) && !slots.get(key)?.isProtected));

/** The game goes last, since another tab that opens it at once may write to the statistics. */
function store({ "masyu.game": game, ...values }) {
  for (const key of Object.keys(stored())) localStorage.removeItem(key);
  for (const [key, text] of Object.entries(values)) localStorage.setItem(key, text);
  if (game) localStorage.setItem("masyu.game", game);
}

async function valuesIn(file) {
  const data = file.size <= MOST_BYTES && (await new Response(file).json().catch(() => null));
  if (data?.format === FORMAT && data.version > VERSION) throw new Trouble(t("store.newer"));
  const entries = data?.format === FORMAT ? Object.entries(data.values ?? {}) : [];
  if (!entries.length || !entries.every(([key, text]) => isOurs(key) && typeof text === "string")) throw new Trouble(t("backup.not_ours"));
  const fault = entries.map(([key, text]) => slots.get(key)?.faultIn(text)).find(Boolean);
  if (fault) throw new Trouble(t(fault));
  if ([...slots.values()].some((slot) => slot.isProtected)) throw new Trouble(t("backup.blocked"));
  return data.values;
}

/** The file's values, with this browser's games on its shelf, unless the file has the same position. */
function withOwnGames(values, session) {
  const [current, shelf] = ["game", "shelf"].map((name) => JSON.parse(values[`masyu.${name}`] ?? "null"));
  const theirs = shelf?.games ?? [];
  const positionOf = ({ game, edits = [], shading = {} }) => JSON.stringify([game.grid, edits, shading]);
  const brought = new Set([current, ...theirs].filter(Boolean).map(positionOf));
  const own = [session.forShelf(), ...shelved()].filter((record) => record && !brought.has(positionOf(record)));
  return { ...values, "masyu.shelf": JSON.stringify({ version: 1, games: [...own, ...theirs] }) };
}

function replaceAll(values) {
  const before = stored();
  try {
    store(values);
  } catch {
    store(before);
    throw new Trouble(t("backup.no_room"));
  }
  location.reload();
}

export function watchBackups(session) {
  const exportAll = () => {
    session.save();
    download("masyu-backup.json", JSON.stringify({ format: FORMAT, version: VERSION, values: stored() }));
  };
  $("export").onclick = $("export-first").onclick = exportAll;
  $("import").onclick = () => $("import-file").click();
  $("import-file").onchange = ({ target }) => {
    const [file] = target.files;
    attempt("doing.reading", async () => {
      const values = await valuesIn(file).finally(() => (target.value = ""));
      $("replace-all").onclick = () => attempt("doing.opening", () => replaceAll(withOwnDrafts(withOwnGames(values, session))));
      openDialog("replace");
    });
  };
  session.addEventListener("first-move", askToPersist);
}
