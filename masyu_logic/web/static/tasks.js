// Work that a player waits for: it shows its progress, says why it failed, and stops when its dialog is closed.

import { Offline, ignoreExpected } from "./api.js";
import { openDialog, topDialog } from "./dialogs.js";
import { capitalised, html } from "./dom.js";
import { engine } from "./engine.js";
import { t } from "./words.js";

/** Trouble that the page has put in its own words. */
export class Trouble extends Error {}

const attempts = new WeakMap();

/** The service writes for programmers, and in English. What follows a semicolon is advice to them. */
export function troubleText(error) {
  if (error instanceof Trouble) return error.message;
  if (error instanceof Offline) return t(engine ? "trouble.no_engine" : "trouble.offline");
  const { error: code, text } = error.problem;
  if (code === "refused") return capitalised(text);
  return code === "budget_exceeded" ? t("trouble.too_long") : t("trouble.other", { cause: text.split(";")[0] });
}

/** Run `work` with a signal, under the top dialog or else one of its own. It replaces that dialog's earlier work. */
export async function attempt(doing, work) {
  if (!topDialog()) openDialog("waiting");
  const dialog = topDialog();
  const progress = dialog.querySelector(".progress");
  attempts.get(dialog)?.abort();
  const controller = new AbortController();
  const { signal } = controller;
  attempts.set(dialog, controller);
  const words = html("span", {}, t(doing));
  const start = performance.now();
  const count = () => (words.textContent = t("doing.seconds", { doing: t(doing), seconds: Math.round((performance.now() - start) / 1000) }));
  const timer = setInterval(count, 1000);
  const stop = () => {
    if (dialog.open) return;
    controller.abort();
    progress.replaceChildren();
  };
  dialog.addEventListener("close", stop, { signal });
  progress.classList.remove("failed");
  progress.replaceChildren(html("progress", { "aria-hidden": true }), words);
  try {
    await work(signal);
    if (!signal.aborted) progress.replaceChildren();
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Trouble)) ignoreExpected(error);
    progress.classList.add("failed");
    progress.replaceChildren(troubleText(error));
  } finally {
    clearInterval(timer);
  }
}
