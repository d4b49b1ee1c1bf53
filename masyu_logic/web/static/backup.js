// Everything that the page has stored, as one file. A browser may delete it: Safari does after a week unused.

import { openDialog } from "./dialogs.js";
import { $, download } from "./dom.js";
import { Trouble, attempt } from "./tasks.js";
import { t } from "./words.js";

const FORMAT = "masyu-browser-storage";
const VERSION = 1;
const MOST_BYTES = 20e6;

const isOurs = (key) => key.startsWith("masyu.");
const stored = () => Object.fromEntries(Object.entries(localStorage).filter(([key]) => isOurs(key)));

function store(values) {
  for (const key of Object.keys(stored())) localStorage.removeItem(key);
  for (const [key, text] of Object.entries(values)) localStorage.setItem(key, text);
}

async function valuesIn(file) {
  const data = file.size <= MOST_BYTES && (await new Response(file).json().catch(() => null));
  if (data?.format === FORMAT && data.version > VERSION) throw new Trouble(t("store.newer"));
  const entries = data?.format === FORMAT ? Object.entries(data.values ?? {}) : [];
  if (!entries.length || !entries.every(([key, text]) => isOurs(key) && typeof text === "string")) throw new Trouble(t("backup.not_ours"));
  return data.values;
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
      $("replace-all").onclick = () => attempt("doing.opening", () => replaceAll(values));
      openDialog("replace");
    });
  };
  session.addEventListener("first-move", () => navigator.storage?.persist?.().catch(() => {}));
}
