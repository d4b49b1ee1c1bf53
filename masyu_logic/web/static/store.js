// Versioned values in the browser's storage. One that cannot be read is never overwritten.

import { showAlert } from "./alerts.js";
import { $, button, download, html } from "./dom.js";
import { worded } from "./words.js";

const VERSION = 1;

export class Slot {
  #name;
  #key;
  #isValid;
  #warning = null;
  #seen = null;

  constructor(name, isValid) {
    this.#name = name;
    this.#key = `masyu.${name}`;
    this.#isValid = isValid;
  }

  /** Whether another tab has written here since this one last read or wrote. */
  get isStale() {
    const text = this.#text();
    return !this.#warning && text !== null && text !== this.#seen;
  }

  /** The stored value; null if there is none, or if it cannot be read. */
  read() {
    const text = (this.#seen = this.#text());
    if (text === null) return null;
    try {
      const value = JSON.parse(text);
      if (value.version === VERSION && this.#isValid(value)) return value;
      this.protect(value.version > VERSION);
    } catch {
      this.protect(false);
    }
    return null;
  }

  write(value) {
    if (this.#warning) return;
    try {
      const text = JSON.stringify({ ...value, version: VERSION });
      localStorage.setItem(this.#key, text);
      this.#seen = text;
    } catch {
      if (!$("not-stored")) showAlert(html("p", ...worded("store.refused", { id: "not-stored", class: "alert" })));
    }
  }

  /** Stop writing, until the player chooses to discard what is stored. */
  protect(isNewer, detail = "") {
    if (this.#warning) return;
    const sentences = [`store.${this.#name}`, isNewer ? "store.newer" : "store.damaged", "store.protected"];
    this.#warning = html(
      "p",
      { class: "alert unreadable", role: "alert", title: detail },
      ...sentences.flatMap((key) => [html("span", ...worded(key)), " "]),
      button(html("span", ...worded("store.download")), () => download(`${this.#key}.json`, this.#text())),
      button(html("span", ...worded("store.discard")), () => this.#discard()),
    );
    showAlert(this.#warning);
  }

  /** Call back when another tab has written here. A tab that was asleep finds out when it is shown. */
  onChange(listener) {
    const look = () => this.isStale && listener();
    addEventListener("storage", (event) => event.key === this.#key && look());
    addEventListener("pageshow", ({ persisted }) => persisted && look());
    document.addEventListener("visibilitychange", look);
  }

  #text() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }

  #discard() {
    localStorage.removeItem(this.#key);
    this.#warning.remove();
    this.#warning = null;
  }
}

/** An object that is kept in a slot and shared by the tabs. Call `save` after changing its `value`. */
export function kept(name, blank, isValid) {
  const slot = new Slot(name, isValid);
  const box = { value: { ...blank(), ...slot.read() }, save: () => slot.write(box.value) };
  slot.onChange(() => (box.value = { ...box.value, ...slot.read() }));
  return box;
}
