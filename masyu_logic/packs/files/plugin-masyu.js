// A jsPsych 8 plugin, from masyu-logic: one trial is one puzzle. Keep masyu-board.js and pack.js beside it.

import "./masyu-board.js";

// jsPsych's ParameterType. It cannot be imported, since a page may have jsPsych from a script tag or from a bundle.
const [BOOL, STRING, INT, HTML_STRING, OBJECT] = [0, 1, 2, 8, 12];
const TICK_MS = 1000;
// A second press on Give up counts between these times, so that a double click does not.
const [SURE_FROM_MS, SURE_UNTIL_MS] = [400, 5000];

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const clockOf = (game) => Math.round(game.elapsed * 1000);

/** The trial so far, in local storage. A browser may refuse to store anything, and the trial must still run. */
function slot(key) {
  const attempt = (action) => {
    try {
      return key === null ? null : action();
    } catch (error) {
      return console.warn(`This trial may not survive a reload: ${error.message}`);
    }
  };
  return {
    read: () => attempt(() => JSON.parse(localStorage.getItem(key))),
    write: (record) => attempt(() => localStorage.setItem(key, JSON.stringify(record))),
    clear: () => attempt(() => localStorage.removeItem(key)),
  };
}

function boardFor(trial) {
  const board = make("masyu-board", { src: trial.pack });
  board.setAttribute("hints", trial.hints ?? "on");
  for (const aid of ["check", "clock"]) board.setAttribute(aid, trial[aid] ? "on" : "off");
  board.style.cssText = "width: min(100vw, 60em); font-size: 16px";
  // Whatever is in the menu's slot replaces the Pause button.
  board.append(make("div", { slot: "heading", innerHTML: trial.prompt }), make("div", { slot: "menu" }));
  return board;
}

function giveUpButton({ give_up_label, confirm_label }, giveUp) {
  const button = make("button", { className: "jspsych-btn", textContent: give_up_label });
  button.style.cssText = "min-height: 44px; margin: 0";
  let asked = null;
  button.onclick = ({ timeStamp }) => {
    if (asked !== null) return timeStamp - asked > SURE_FROM_MS && giveUp();
    [asked, button.textContent] = [timeStamp, confirm_label];
    setTimeout(() => ([asked, button.textContent] = [null, give_up_label]), SURE_UNTIL_MS);
  };
  return button;
}

/** Keep the record up to date until it has an outcome. If the board is taken off the page first, this never resolves. */
function play(board, trial, record, store) {
  const [watching, limit] = [new AbortController(), trial.trial_duration ?? Infinity];
  return new Promise((resolve) => {
    let timer;
    const update = (outcome) => {
      clearTimeout(timer);
      if (watching.signal.aborted || !board.isConnected) return watching.abort();
      const { game } = board;
      const left = limit - clockOf(game);
      store.write(Object.assign(record, { game, seen: Date.now(), outcome: outcome ?? (left > 0 ? null : "timed_out") }));
      if (!record.outcome) return void (timer = setTimeout(() => update(), Math.min(TICK_MS, left)));
      watching.abort();
      resolve();
    };
    const on = (target, type, outcome) => target.addEventListener(type, () => update(outcome), { signal: watching.signal });
    for (const type of ["move", "hint", "check"]) on(board, type);
    on(board, "solved", "solved");
    on(document, "visibilitychange");
    on(window, "pagehide");
    if (trial.give_up) board.querySelector("[slot=menu]").append(giveUpButton(trial, () => update("gave_up")));
    update();
  });
}

export default class MasyuPlugin {
  static info = {
    name: "masyu",
    version: "1.0.0",
    parameters: {
      pack: { type: STRING, default: undefined },
      hints: { type: INT, default: 0 },
      check: { type: BOOL, default: false },
      clock: { type: BOOL, default: false },
      trial_duration: { type: INT, default: null },
      feedback_duration: { type: INT, default: 1000 },
      prompt: { type: HTML_STRING, default: "" },
      give_up: { type: BOOL, default: true },
      give_up_label: { type: STRING, default: "Give up" },
      confirm_label: { type: STRING, default: "Really?" },
      storage_key: { type: STRING, default: null },
    },
    data: {
      game: { type: OBJECT },
      outcome: { type: STRING },
      rt: { type: INT },
      time_away: { type: INT },
      reloads: { type: INT },
    },
  };

  async trial(display, trial, onLoad) {
    const store = slot(trial.storage_key);
    const kept = store.read();
    const record = kept?.pack === trial.pack ? { ...kept, reloads: kept.reloads + 1 } : { pack: trial.pack, reloads: 0 };
    const board = boardFor(trial);
    board.game = record.game;
    display.replaceChildren(board);
    // If the pack cannot be opened, the board says why, and jsPsych.run rejects.
    await board.ready;
    record.started ??= Date.now();
    board.shadowRoot.getElementById("board").focus({ preventScroll: true });
    onLoad();
    if (!record.outcome) await play(board, trial, record, store);
    board.inert = true;
    const { game, outcome, reloads, started, seen } = record;
    if (outcome === "solved") await new Promise((resolve) => setTimeout(resolve, trial.feedback_duration));
    store.clear();
    return { game, outcome, rt: clockOf(game), time_away: Math.max(0, seen - started - clockOf(game)), reloads };
  }
}
