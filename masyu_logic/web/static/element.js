// <masyu-board>: its attributes, properties and events.

import { LocalSession } from "./local-session.js";
import { Parts } from "./parts.js";
import { Screen } from "./screen.js";
import { engineSource, packSource } from "./sources.js";

const TICK_MS = 250;
const PROPERTIES = ["src", "pack", "engine", "position", "game"];

const inside = new WeakMap();
const copy = (value) => JSON.parse(JSON.stringify(value ?? null));

/** For the game's page, like `takeOver`. masyu-board.js exports neither. */
export const partsOf = (element) => inside.get(element);

/** Have a board show a session of the page's, in place of a game of its own. */
export function takeOver(element, session) {
  const parts = partsOf(element);
  parts.isInGame = true;
  parts.connect(session);
  return parts;
}

// A server that renders a page may import this, and has no elements.
export class MasyuBoard extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = ["src", "engine", "hints", "check", "clock", "paused", "lang"];

  #parts = new Parts(this);
  #session = null;
  #screen;
  #pack = null;
  #engine = null;
  #source = null;
  /** The position or the saved game that the page has set, until it is on the board. */
  #given = null;
  #loads = 0;
  #ready;
  #settle = null;
  #presses = Promise.resolve();
  #isInView = true;
  #unwatch;

  constructor() {
    super();
    inside.set(this, this.#parts);
    this.#expect();
  }

  connectedCallback() {
    // Properties that were set before the element was defined hide its own.
    for (const name of PROPERTIES.filter((one) => Object.hasOwn(this, one))) {
      const value = this[name];
      delete this[name];
      this[name] = value;
    }
    const update = () => this.#updatePause();
    const observer = new IntersectionObserver((entries) => {
      this.#isInView = entries.at(-1).isIntersecting;
      update();
    });
    const ticking = setInterval(() => this.#session?.drawing && this.#screen.showClock(), TICK_MS);
    observer.observe(this);
    document.addEventListener("visibilitychange", update);
    this.#unwatch = () => {
      observer.disconnect();
      clearInterval(ticking);
      document.removeEventListener("visibilitychange", update);
    };
    this.#configure();
  }

  disconnectedCallback() {
    this.#unwatch();
    this.#updatePause();
  }

  attributeChangedCallback(name, old, value) {
    if (old === value) return;
    if (name === "src") this.#setPack(null);
    else if (name === "engine") this.engine = value;
    else this.#configure();
  }

  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(address) {
    this.setAttribute("src", address ?? "");
  }

  get pack() {
    return this.#pack;
  }

  set pack(pack) {
    if (pack !== this.#pack) this.#setPack(pack ?? null);
  }

  #setPack(pack) {
    this.#pack = pack;
    this.#source = null;
    this.#load();
  }

  get engine() {
    return this.#engine;
  }

  set engine(engine) {
    this.#engine = engine ?? null;
    if (this.#pack || this.src) return;
    this.#source = null;
    this.#load(this.#given ?? (this.game && { game: this.game }));
  }

  get position() {
    return copy(this.#parts.session?.view?.game.grid);
  }

  set position(position) {
    if (position) this.#load({ position });
  }

  get game() {
    return copy(this.#parts.session?.view?.game);
  }

  set game(game) {
    if (game) this.#load({ game });
  }

  get ready() {
    return this.#ready;
  }

  hint() {
    const press = async () => {
      await this.ready;
      const session = this.#session;
      await session.settled.catch(() => {});
      const before = session.settled;
      if (!this.hasAttribute("paused")) this.#parts.press("hint");
      if (session.settled !== before) await session.settled;
    };
    return (this.#presses = this.#presses.then(press, press));
  }

  #expect() {
    if (this.#settle) return;
    this.#ready = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));
    // The board shows the failure, so a page need not wait for it.
    this.#ready.catch(() => {});
  }

  /** It waits a moment, so that properties can be set in any order. The latest call wins. */
  async #load(given = this.#given) {
    const load = (this.#loads += 1);
    const isLatest = () => load === this.#loads;
    this.#given = given;
    this.#expect();
    await null;
    if (!isLatest()) return;
    this.#begin();
    const pack = this.#pack ?? this.src;
    let source, kept;
    try {
      if (!pack && this.#engine === null) return this.#session.close();
      source = await (this.#source ??= pack ? packSource(pack) : engineSource(this.#engine));
      const game = await (given?.game ? source.resume(given.game) : source.start(given?.position));
      if (!game) return;
      const solved = game.grid?.lines?.length > 0 && (await source.isSolved(game.grid));
      if (!isLatest()) return;
      this.#session.open(source, game, solved);
      this.#settle.resolve();
    } catch (error) {
      if (!isLatest()) return;
      // A game is not at fault for a pack or an engine that is away, so it waits for the next.
      if (!source || !pack) kept = given;
      this.#source = null;
      this.#session.close();
      this.#parts.card.show({ tone: "wrong", title: this.#parts.t("card.not_loaded"), text: error.message });
      this.#settle.reject(error);
    }
    [this.#given, this.#settle] = [kept ?? null, null];
  }

  #begin() {
    if (this.#session) return;
    const parts = this.#parts;
    const session = (this.#session = new LocalSession(parts));
    // Later, so that a listener finds the board at rest.
    const fire = (type, detail) => queueMicrotask(() => this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true })));
    parts.connect(session);
    this.#screen = new Screen(parts);
    session.addEventListener("recorded", ({ detail: event }) => {
      if (event.kind === "hint" || event.kind === "check") fire(event.kind, copy(event));
      if (event.added || event.removed) fire("move", copy(event));
    });
    session.addEventListener("won", () => {
      parts.pen.hide();
      fire("solved");
    });
    const pause = (isPaused, focused) => () => {
      this.toggleAttribute("paused", isPaused);
      parts.$(focused).focus({ preventScroll: true });
    };
    parts.$("stop-clock").onclick = pause(true, "paused");
    parts.$("paused").onclick = pause(false, "board");
    this.#configure();
  }

  #configure() {
    if (!this.#session) return;
    // Whoever writes "no" or "false" does not want the aid either.
    const isOff = (name) => !["", "on", "true"].includes((this.getAttribute(name) ?? "").toLowerCase());
    const hints = this.getAttribute("hints") ?? "";
    const hintAllowance = /^\d{1,9}$/.test(hints) ? Number(hints) : isOff("hints") ? 0 : null;
    this.#session.settings = { linesOnly: true, hintAllowance, noHints: hintAllowance === 0, noCheck: isOff("check"), clock: !isOff("clock") };
    if (hintAllowance === 0) this.#session.adviser.hint = null;
    this.#parts.$("stop-clock").hidden = isOff("clock") || this.hasAttribute("paused");
    this.#parts.translate();
    this.#updatePause();
    this.#session.changed();
  }

  /** Time counts only while the player can see the board. */
  #updatePause() {
    this.#session?.pause(this.hasAttribute("paused") || document.hidden || !this.isConnected || !this.#isInView);
  }
}

if (globalThis.customElements && !customElements.get("masyu-board")) customElements.define("masyu-board", MasyuBoard);
