// Versioned values in the browser's storage. One that cannot be read is never overwritten.

import { $, button, html } from "./dom.js";

const VERSION = 1;
const NOT_STORED = "This browser is not storing anything, so the game will be lost on reload.";

export class Slot {
  #key;
  #noun;
  #isValid;
  #warning = null;

  constructor(name, noun, isValid) {
    this.#key = `masyu.${name}`;
    this.#noun = noun;
    this.#isValid = isValid;
  }

  /** The stored value; null if there is none, or if it cannot be read. */
  read() {
    const text = this.#text();
    if (text === null) return null;
    try {
      const value = JSON.parse(text);
      if (value.version === VERSION && this.#isValid(value)) return value;
      this.protect(value.version > VERSION ? "written by a newer release" : "the data is damaged");
    } catch {
      this.protect("the data is damaged");
    }
    return null;
  }

  write(value) {
    if (this.#warning) return;
    try {
      localStorage.setItem(this.#key, JSON.stringify({ ...value, version: VERSION }));
    } catch {
      if (!$("not-stored")) $("alerts").append(html("p", { id: "not-stored", class: "alert" }, NOT_STORED));
    }
  }

  /** Stop writing, until the player chooses to discard what is stored. */
  protect(cause) {
    if (this.#warning) return;
    const text = `Your ${this.#noun} could not be read (${cause}). Nothing new is saved in its place until you discard it.`;
    const choices = [button("Download it", () => this.#download()), button("Discard it", () => this.#discard())];
    this.#warning = html("p", { class: "alert unreadable", role: "alert" }, text, ...choices);
    $("alerts").append(this.#warning);
  }

  /** Call back when another tab writes here. */
  onChange(listener) {
    addEventListener("storage", (event) => {
      if (event.key === this.#key) listener();
    });
  }

  #text() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null;
    }
  }

  #download() {
    const href = URL.createObjectURL(new Blob([this.#text()], { type: "application/json" }));
    html("a", { href, download: `${this.#key}.json` }).click();
  }

  #discard() {
    localStorage.removeItem(this.#key);
    this.#warning.remove();
    this.#warning = null;
  }
}
