// The editor's dialogs that change a draft: its board, its symmetry, mends, finishing, and the list of drafts.

import { call } from "./api.js";
import { noteChange, openDialog, topDialog } from "./dialogs.js";
import { $, button, html, onSubmit } from "./dom.js";
import { thumbnail } from "./draft-picture.js";
import { allDrafts, discard, keep, newDraft } from "./drafts.js";
import { engine } from "./engine.js";
import { LEVELS, levelBadge, sizeText } from "./levels.js";
import { readPasted } from "./picker.js";
import { blank, countPearls, flipped, resized, swapped } from "./rows.js";
import { settings } from "./settings.js";
import { Trouble, attempt } from "./tasks.js";
import { t, worded } from "./words.js";

const SECONDS = 30;
// The service gives the cause in English, and for programmers.
const FINISH_FAULTS = { size: /are generated from/, no_loop: /no loop fits/, too_easy: /is already a puzzle/, uneven: /must match/, centre: /at the centre/ };

const whenOpened = (id, action) => $(id).addEventListener("opening", action);

function explainFinish(error) {
  if (error.problem?.error === "budget_exceeded") throw new Trouble(t("editor.finish.not_found"));
  const [kind] = Object.entries(FINISH_FAULTS).find(([, pattern]) => pattern.test(error.problem?.text ?? "")) ?? [];
  throw kind ? new Trouble(t(`editor.finish.${kind}`)) : error;
}

function watchBoard(editor) {
  const { width, height, anchor } = $("resize").elements;
  const change = (rows, message) => {
    editor.change({ rows });
    editor.comeBack(message);
  };
  whenOpened("draft-board", () => {
    [width.value, height.value, anchor.value] = [editor.drawing.width, editor.drawing.height, editor.draft.symmetry ? 0.5 : 0];
  });
  onSubmit("resize", () => {
    const rows = resized(editor.draft.rows, Number(width.value), Number(height.value), Number(anchor.value));
    const count = countPearls(editor.draft.rows) - countPearls(rows);
    change(rows, count ? t("editor.cut_off", { count }) : "");
  });
  $("draft-flip").onclick = () => change(flipped(editor.draft.rows));
  $("draft-swap").onclick = () => change(swapped(editor.draft.rows));
  $("draft-clear").onclick = () => change(blank(editor.drawing.width, editor.drawing.height));
}

function watchSymmetry(editor) {
  const choice = (symmetry) => {
    const name = `editor.symmetry.${symmetry ?? "none"}`;
    const node = button([t(name), html("small", {}, t(`${name}.text`))], () => {
      editor.change({ symmetry });
      editor.comeBack();
    });
    node.setAttribute("aria-current", symmetry === editor.draft.symmetry);
    return node;
  };
  whenOpened("draft-symmetry", () => $("symmetries").replaceChildren(...[null, "turn", "mirror", "positions"].map(choice)));
}

function watchMends(editor) {
  const choice = ({ rows, changes, rating, text }) => {
    const rated = rating.level ? [levelBadge(rating.level), ` ${t("score", rating)}`] : [t("level.unrated")];
    return button([thumbnail(rows, changes.map(({ cell }) => cell)), html("span", {}, ...rated, html("small", {}, text))], () => {
      editor.change({ rows });
      editor.comeBack();
    });
  };
  whenOpened("draft-mends", () => {
    const { rows, symmetry } = editor.draft;
    $("mends").replaceChildren();
    attempt("doing.mending", async (signal) => {
      const { status, mends } = await call("diagnose", { grid: { rows }, symmetry, language: settings.language }, signal);
      signal.throwIfAborted();
      if (!mends.length) throw new Trouble(t(status === "unique" ? "editor.mend.none_needed" : "editor.mend.not_found"));
      $("mends").replaceChildren(...mends.map(choice));
    });
  });
}

function watchFinishing(editor) {
  const finish = (level) => async (signal) => {
    const { draft: { rows, symmetry }, drawing: { width, height } } = editor;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const look = symmetry === "positions" ? { symmetric: true } : { style: symmetry };
    const grid = await call("generate", { width, height, level, seed, keep: { rows }, ...look, time_limit: SECONDS }, signal).catch(explainFinish);
    signal.throwIfAborted();
    editor.change({ rows: grid.rows });
    const count = countPearls(grid.rows) - countPearls(rows);
    editor.comeBack(t(count ? "editor.added" : "editor.finish.done", { count }));
  };
  const choice = (level) => button([levelBadge(level), html("small", ...worded(`level.${level}.meaning`))], () => attempt("doing.finishing", finish(level)));
  whenOpened("draft-finish", () => $("finishes").replaceChildren(...Object.keys(LEVELS).map(choice)));
}

function watchList(editor) {
  const progress = $("draft-list").querySelector(".progress");
  const remove = (draft) => {
    discard(draft.key);
    if (draft.key === editor.draft.key) editor.openLatest();
    const restore = button(t("button.undo"), () => {
      keep(draft);
      progress.replaceChildren();
      show();
    });
    progress.classList.remove("failed");
    progress.replaceChildren(t("editor.deleted"), " ", restore);
    show();
    restore.focus();
  };
  const entry = (draft) => {
    const facts = t("editor.facts", { size: sizeText(draft.rows), count: countPearls(draft.rows) });
    const [choice, cross] = [button([thumbnail(draft.rows), facts], () => editor.open(draft)), button("×", () => remove(draft))];
    choice.setAttribute("aria-current", draft.key === editor.draft.key);
    cross.ariaLabel = cross.title = t("editor.delete", { facts });
    return html("div", {}, choice, cross);
  };
  const show = () => {
    noteChange();
    $("drafts").replaceChildren(...allDrafts().map(entry));
  };
  whenOpened("draft-list", () => {
    progress.replaceChildren();
    show();
  });
  $("draft-new").onclick = () => editor.open(newDraft(blank(editor.drawing.width, editor.drawing.height)));
  $("draft-picture").onclick = () => $("picture-file").click();
  $("draft-picture").hidden = Boolean(engine);
}

function watchPasting(editor) {
  const form = $("draft-paste");
  form.appendChild($("legend").cloneNode(true)).removeAttribute("id");
  const read = (text) =>
    attempt("doing.reading", async (signal) => {
      const { rows } = await readPasted(form, text, signal);
      signal.throwIfAborted();
      form.reset();
      editor.take(rows);
    });
  onSubmit("draft-paste", ({ text }) => read(text));
  // The text goes through the form, where a fault can be put right.
  const paste = (event) => {
    const text = event.clipboardData.getData("text/plain");
    // A copied file comes with its name, and a spreadsheet's cells come with a picture of themselves.
    const isPicture = event.clipboardData.files.length && !text.includes("\t");
    if (![$("editor"), $("draft-list")].includes(topDialog()) || form.contains(document.activeElement) || isPicture || !text.trim()) return;
    event.preventDefault();
    event.stopPropagation();
    openDialog("draft-list");
    read((form.elements.text.value = text));
  };
  addEventListener("paste", paste, { capture: true });
}

export function watchDraftTools(editor) {
  for (const watch of [watchBoard, watchSymmetry, watchMends, watchFinishing, watchList, watchPasting]) watch(editor);
}
