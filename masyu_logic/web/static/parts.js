// What is inside a <masyu-board>: the board, its card and its buttons, and the input that works them.

import { STYLES } from "./assets.js";
import { Board } from "./board.js";
import { Camera } from "./camera.js";
import { Card } from "./card.js";
import { pressKey } from "./keyboard.js";
import { Pen } from "./pen.js";
import { watchPointer } from "./pointer.js";
import { languageFor, translate, wordsIn } from "./words.js";

const ZOOM_STEP = 1.5;
const LENS = "M3 10a7 7 0 1 0 14 0a7 7 0 1 0-14 0M15 15l6 6M7 10h6";

const icon = (path) => `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg>`;
const named = (name) => `data-name="button.${name}" data-tip="button.${name}"`;
const tool = (id, name, path, more = "") => `<button id="${id}" data-tip="tip.${name}" ${more}>${icon(path)}<span data-t="button.${name}"></span></button>`;

const MARKUP = `<div id="layout">
  <div id="bar">
    <slot id="heading" name="heading"></slot>
    <span id="clock" role="timer" data-name="win.time" hidden></span>
    <div id="zoom" hidden>
      <button id="zoom-out" class="square" ${named("zoom_out")}>${icon(LENS)}</button>
      <button id="zoom-in" class="square" ${named("zoom_in")}>${icon(`${LENS}M10 7v6`)}</button>
    </div>
    <slot name="menu"><button id="stop-clock" class="square" ${named("pause")} hidden>${icon("M9 5v14M15 5v14")}</button></slot>
  </div>
  <div id="stage" part="stage">
    <svg id="board" tabindex="0" role="application" data-name="board"></svg>
    <button id="paused" class="primary" data-t="menu.resume"></button>
    <p id="spoken" class="unseen" aria-live="polite"></p>
  </div>
  <div id="panel" part="panel">
    <p id="toast" role="status"></p>
    <section id="card" class="card">
      <div id="card-top">
        <h2><button id="card-name"><span id="card-code" class="code"></span><span id="card-title"></span></button></h2>
        <div id="stepper" hidden>
          <button id="step-back" ${named("step_back")}>‹</button><span id="step-count"></span><button id="step-on" ${named("step_on")}>›</button>
        </div>
        <button id="card-close" ${named("put_away")} hidden>×</button>
      </div>
      <div id="card-body">
        <p id="card-text" aria-live="polite"></p>
        <p id="card-places" class="unseen" aria-live="polite"></p>
        <p id="card-spoken" class="unseen" aria-live="polite"></p>
        <p id="card-note"></p>
        <ul id="card-key" aria-hidden="true"></ul>
      </div>
    </section>
    <nav id="buttons" role="group" data-name="moves" hidden>
      <div id="advice">
        <button id="hint" class="primary" data-tip="tip.hint">
          ${icon("M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4")}<span id="hint-label"></span><span id="hints-left"></span>
        </button>
        <slot id="welcome" name="welcome" hidden></slot>
        <button id="other" data-tip="tip.other"><span id="other-label"></span><small id="others-left"></small></button>
      </div>
      <div id="tools">
        ${tool("undo", "undo", "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3")}
        ${tool("redo", "redo", "m15 5 5 5-5 5M20 10H9a5 5 0 0 0 0 10h3")}
        ${tool("crossing", "cross", "M6 6l12 12M18 6 6 18", 'aria-pressed="false"')}
        ${tool("shading", "shade", "M4 4h16v16H4zM4 12l8-8M4 20 20 4M12 20l8-8", 'aria-pressed="false" hidden')}
        ${tool("check", "check", "m4 13 5 5L20 7")}
        <slot name="tools"></slot>
      </div>
    </nav>
  </div>
</div>`;

let sheet;

/** Without light-dark(), as in iOS before 17.5, everything is in the light theme. */
export const hasThemes = () => CSS.supports("color", "light-dark(red, red)");
export const inLightTheme = (css) => css.replace(/light-dark\((#\w+), #\w+\)/g, "$1");

/** A constructed sheet is shared by every board, and a page's policy against inline styles allows it. */
function styleSheet() {
  if (sheet) return sheet;
  sheet = new CSSStyleSheet();
  sheet.replaceSync(hasThemes() ? STYLES : inLightTheme(STYLES));
  return sheet;
}

export class Parts {
  session = null;
  pen = null;
  /** The game's page does not scroll, and can define a technique. */
  isInGame = false;
  #translated = null;
  #toastTimer;

  constructor(host) {
    this.host = host;
    this.root = host.attachShadow({ mode: "open" });
    this.root.adoptedStyleSheets = [styleSheet()];
    this.root.innerHTML = MARKUP;
    this.board = new Board(this.$("board"));
    this.camera = new Camera(this.$("stage"), this.board, (wheel) => this.isInGame || wheel.ctrlKey);
    this.card = new Card(this);
  }

  $ = (id) => this.root.getElementById(id);

  t = (key, values) => wordsIn(this.language)(key, values);

  get language() {
    return languageFor((this.host.closest("[lang]") ?? document.documentElement).lang ?? "");
  }

  translate() {
    if (this.#translated !== this.language) translate(this.root, this.t);
    this.#translated = this.language;
  }

  /** Take input for a session, which has a `drawing`, `isLocked`, `edit` and `awaits`, and fires "start" and "change". It may bring a pen. */
  connect(session) {
    const { $, board, camera } = this;
    this.session = session;
    this.pen = session.penFor?.(this) ?? new Pen(this);
    watchPointer(this);
    session.addEventListener("start", () => {
      board.showPuzzle(session.drawing);
      camera.fit(session.drawing);
      this.toast("");
    });
    camera.addEventListener("change", () => {
      $("zoom").hidden = !camera.isZoomed && !camera.isCramped;
      $("zoom-in").disabled = !camera.canZoomIn;
      $("zoom-out").disabled = !camera.isZoomed;
    });
    $("zoom-in").onclick = () => camera.zoom(ZOOM_STEP);
    $("zoom-out").onclick = () => camera.zoom(1 / ZOOM_STEP);
    $("crossing").onclick = () => this.pen.toggle("cross");
    $("shading").onclick = () => this.pen.toggle("shade");
    this.root.addEventListener("keydown", (event) => pressKey(this, event));
    // The cursor shows where the focus is.
    $("board").addEventListener("keyup", ({ key }) => key === "Tab" && session.drawing && this.pen.show());
    // After a mouse click, Enter should still work the pen. And a button that has switched itself off passes on no keys.
    $("layout").addEventListener("click", ({ target, detail }) => {
      const button = target.closest("button");
      if (this.root.contains(button) && (detail || button.disabled || button.closest("[hidden]"))) this.focus();
    });
  }

  focus() {
    this.$("board").focus({ preventScroll: true });
  }

  /** Press a button as a key or a gamepad does, unless it is switched off. */
  press(id) {
    const button = this.$(id);
    // The zoom buttons are out of sight on a board with room to spare.
    if (id.startsWith("zoom") || !button.closest("[hidden]")) button.click();
  }

  /** A passing message. One with a button stays longer. */
  toast(text, ...buttons) {
    this.$("toast").replaceChildren(...(text ? [text, ...buttons] : []));
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => this.$("toast").replaceChildren(), buttons.length ? 8000 : 3000);
  }
}
