// Versioned values in the browser's storage. One that cannot be read is never overwritten.

import { showAlert } from "./alerts.js";
import { $, button, download, html } from "./dom.js";
import { worded } from "./words.js";

const VERSION = 1;

/** Every slot of the page, by its key in the storage. */
export const slots = new Map();

/** Ask the browser not to delete what is stored. It may refuse. */
export const askToPersist = () => navigator.storage?.persist?.().catch(() => {});

/** Use the tab's own storage, which lasts through a reload. Null if the browser refuses. */
export function inTab(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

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
    slots.set(this.#key, this);
  }

  get isProtected() {
    return Boolean(this.#warning);
  }

  /** Why this text could not be read here, as a key of the page's words. Null if it could. */
  faultIn(text) {
    try {
      const value = JSON.parse(text);
      if (value.version > VERSION) return "store.newer";
      return value.version === VERSION && this.#isValid(value) ? null : "store.damaged";
    } catch {
      return "store.damaged";
    }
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
    const fault = this.faultIn(text);
    if (!fault) return JSON.parse(text);
    this.protect(fault === "store.newer");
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
  let value = { ...blank(), ...slot.read() };
  return {
    // No event tells of an import in this tab, and another tab's may come after the value is used.
    get value() {
      if (slot.isStale) value = { ...value, ...slot.read() };
      return value;
    },
    save: () => slot.write(value),
  };
}
