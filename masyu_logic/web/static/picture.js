// Opening a picture that is pasted, dropped or chosen. A doubtful reading is shown for correction first.

import { Refusal, call } from "./api.js";
import { Correction } from "./correction.js";
import { openDialog, topDialog } from "./dialogs.js";
import { $ } from "./dom.js";
import { engine } from "./engine.js";
import { settings } from "./settings.js";
import { Trouble, attempt } from "./tasks.js";
import { t } from "./words.js";

const MOST_PIXELS = 6_000_000;
// A request may hold 2 MB.
const MOST_CHARACTERS = 2_000_000;

/** The picture upright, on white, and of a size that can be sent. */
async function drawn(file) {
  if (file.type === "application/pdf") throw new Trouble(t("picture.pdf"));
  const bitmap = await createImageBitmap(file).catch(() => Promise.reject(new Trouble(t("picture.damaged"))));
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bitmap.width * bitmap.height)));
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.ceil(scale * bitmap.width), height: Math.ceil(scale * bitmap.height) });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return canvas;
}

function encoded(canvas) {
  let url = canvas.toDataURL();
  for (const quality of [0.92, 0.7, 0.4]) if (url.length > MOST_CHARACTERS) url = canvas.toDataURL("image/jpeg", quality);
  return url.slice(url.indexOf(",") + 1);
}

function explain(error) {
  throw error instanceof Refusal ? new Trouble(t("paste.unreadable", { cause: error.message })) : error;
}

export function watchPictures(picker, editor) {
  const use = (grid) => (editor.isOpen ? editor.take(grid.rows) : picker.playGrid(grid));
  const correction = new Correction(use, () => $(editor.isOpen ? "draft-paste" : "paste"));

  async function open(file) {
    let canvas, readings;
    // As with pasted text, the progress and any fault are shown there.
    if (topDialog() === $("editor")) openDialog("draft-list");
    await attempt("doing.reading", async (signal) => {
      if (engine) throw new Trouble(t("picture.not_here"));
      canvas = await drawn(file);
      readings = await call("picture", { data: encoded(canvas), language: settings.language }, signal).catch(explain);
    });
    if (!readings) return;
    if (readings.length === 1 && !readings[0].text) return use(readings[0].grid);
    $("waiting").close();
    correction.show(canvas, readings);
    openDialog("correction");
  }

  const take = (event, [file]) => {
    if (!file) return;
    event.preventDefault();
    open(file);
  };
  // Cells copied from a spreadsheet come with a picture of themselves.
  const isText = ({ target, clipboardData }) => target.matches?.("textarea, input") && clipboardData.getData("text/plain");
  addEventListener("paste", (event) => isText(event) || take(event, event.clipboardData.files));
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer.files));
  $("choose-picture").onclick = () => $("picture-file").click();
  $("picture-file").onchange = (event) => {
    take(event, event.target.files);
    event.target.value = "";
  };
  $("picture-choice").hidden = Boolean(engine);
}
