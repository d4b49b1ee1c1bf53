// Taking a draft out of the editor: to a test board, as links, and as a picture. And opening such a link.

import { call } from "./api.js";
import { $, html, saveFile, setText } from "./dom.js";
import { partsOf } from "./element.js";
import { settings } from "./settings.js";
import { inTab } from "./store.js";
import { Trouble, attempt } from "./tasks.js";
import { t } from "./words.js";

// A link to this page carries the part of a puzz.link link that follows this.
const PUZZLINK = "https://puzz.link/p?";
const UNREAD_LINK = "masyu-unread-link";
const PNG_SIDE = 1600;

const converted = async ({ rows }, to, signal) => (await call("convert", { grid: { rows }, to, language: settings.language }, signal)).text;
const linkHere = (query) => `${location.origin}${location.pathname}?${query}`;

async function pngOf(picture) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(picture) });
  await image.decode();
  const scale = PNG_SIDE / Math.max(image.width, image.height);
  const canvas = Object.assign(document.createElement("canvas"), { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function copyable(name, text) {
  const field = html("textarea", { name, rows: text.includes("\n") ? 3 : 1, readonly: "", wrap: "off" }, text);
  const copy = html("button", { type: "button", "aria-label": `${t("editor.copy")}: ${t(`editor.share.${name}`)}` }, t("editor.copy"));
  copy.onclick = async () => {
    field.select();
    // A page that is not served securely has no clipboard, but the text is then selected.
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    setText("share-said", t(isCopied ? "editor.copied" : "editor.selected"));
  };
  return html("div", { class: "row" }, html("label", {}, t(`editor.share.${name}`), field), copy);
}

function watchSharing(editor) {
  $("share-local").hidden = !/^(localhost|127\.|\[::1\])/.test(location.hostname);
  $("draft-share").addEventListener("opening", () => {
    $("share-texts").replaceChildren();
    attempt("doing.opening", async (signal) => {
      const puzzlink = await converted(editor.draft, "puzzlink", signal);
      const body = puzzlink.split("?")[1];
      signal.throwIfAborted();
      const texts = { play: linkHere(`play=${body}`), edit: linkHere(`edit=${body}`), puzzlink, rows: editor.draft.rows.join("\n") };
      $("share-texts").replaceChildren(...Object.entries(texts).map((entry) => copyable(...entry)));
    });
  });
  for (const [kind, finish] of Object.entries({ svg: (picture) => picture, png: pngOf })) {
    $(`share-${kind}`).onclick = () =>
      attempt("doing.opening", async (signal) => {
        const picture = new Blob([await converted(editor.draft, "svg", signal)], { type: "image/svg+xml" });
        saveFile(`masyu.${kind}`, await finish(picture));
      });
  }
}

/** The test board has a game of its own, so the player's game and statistics are left alone. */
function watchTesting(editor) {
  const dialog = $("draft-test");
  const clear = () => dialog.querySelector("masyu-board")?.remove();
  dialog.addEventListener("opening", () => {
    const back = html("button", { slot: "heading", "data-close": "" }, t("editor.come_back"));
    clear();
    const board = dialog.appendChild(html("masyu-board", {}, back));
    Object.assign(board, { engine: { call }, position: { rows: editor.draft.rows } });
    partsOf(board).focus();
  });
  dialog.addEventListener("close", () => dialog.open || clear());
}

export function watchDraftExits(editor) {
  watchSharing(editor);
  watchTesting(editor);
}

/**
 * The puzzle in the page's own address, if there is one. It is taken out, so that a reload does not open it again.
 * The tab keeps it until the engine has read it, since the static site may be reloaded or updated before then.
 */
export function takeLink() {
  const query = new URLSearchParams(location.search || (inTab((tab) => tab.getItem(UNREAD_LINK)) ?? ""));
  const purpose = ["play", "edit"].find((name) => query.has(name));
  if (!purpose) return null;
  inTab((tab) => tab.setItem(UNREAD_LINK, query));
  history.replaceState(history.state, "", location.pathname);
  const forget = () => inTab((tab) => tab.removeItem(UNREAD_LINK));
  const read = async (signal) => {
    signal.addEventListener("abort", forget);
    const grid = await call("parse", { text: PUZZLINK + query.get(purpose) }, signal).catch((error) => {
      if (!error.problem) throw error;
      forget();
      throw new Trouble(t("editor.bad_link"));
    });
    forget();
    return grid;
  };
  return { isToEdit: purpose === "edit", read };
}
