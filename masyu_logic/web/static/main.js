// Puts the page together.

import { learnTechniques } from "./advice.js";
import { connection, watchConnection } from "./api.js";
import { Board } from "./board.js";
import { closeDialogs, openDialog, topDialog, watchDialogs } from "./dialogs.js";
import { $, capitalised, clockText, setText, toast } from "./dom.js";
import { buzz, chime, confetti } from "./effects.js";
import { watchGamepad } from "./gamepad.js";
import { watchKeyboard } from "./keyboard.js";
import { Drawing, edgeBetween } from "./marks.js";
import { Pen } from "./pen.js";
import { Picker } from "./picker.js";
import { watchPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { settings, watchSettings } from "./settings.js";
import { countGame, countWin, showStatistics } from "./statistics.js";
import { keepOffline } from "./updates.js";

const TICK_MS = 250;
// A longer gap between ticks means that the computer was asleep.
const LONGEST_TICK_MS = 2000;

const session = new Session();
const board = new Board($("board"));
const screen = new Screen(session, board);
const pen = new Pen(session, board);
const picker = new Picker(session);

function pressHint() {
  const { view, advice, idle } = session;
  if (view.solved) picker.next();
  else if (idle && advice?.outcome.kind === "mistake" && advice.depth === 2) session.ask("game/repair");
  else session.ask("game/hint", { lines_only: settings.linesOnly, prefer: "likely" });
}

function watchButtons() {
  const fromDialog = (route) => () => {
    closeDialogs();
    pen.hide();
    session.ask(route);
  };
  $("hint").onclick = pressHint;
  $("undo").onclick = () => session.undo();
  $("redo").onclick = () => session.ask("game/redo");
  $("check").onclick = () => session.ask("mistakes");
  $("crossing").onclick = () => pen.toggleCrossing();
  $("restart").onclick = fromDialog("game/restart");
  $("reveal").onclick = fromDialog("game/show_solution");
  $("win-next").onclick = () => picker.next();
  $("statistics").addEventListener("opening", showStatistics);
}

function celebrate() {
  const { about, view, drawing } = session;
  const isRecord = countWin(about, view.game);
  const puzzle = [about.title, about.level, `${drawing.width}×${drawing.height}`].filter(Boolean).join(", ");
  setText("win-note", isRecord ? `${puzzle}. Your best time at this level!` : puzzle);
  setText("win-time", clockText(view.game.elapsed));
  setText("win-hints", String(view.game.hints_used));
  pen.hide();
  closeDialogs();
  openDialog("win");
  chime();
  confetti($("confetti"));
}

function refuse({ detail: { error, text, cell } }) {
  toast(capitalised(text));
  if (error === "refused") buzz();
  if (cell) board.flash(cell);
}

function runClock() {
  let last = performance.now();
  let unsaved = false;
  const save = () => {
    if (unsaved) session.save();
    unsaved = false;
  };
  setInterval(() => {
    const gap = performance.now() - last;
    last += gap;
    if (document.hidden || topDialog() || gap > LONGEST_TICK_MS) return;
    session.tick(gap / 1000);
    // Only the tab in use saves its clock, or an idle one could write over newer moves.
    unsaved ||= document.hasFocus();
    screen.showClock();
  }, TICK_MS);
  addEventListener("blur", save);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}

function illustrate(id, rows, cells) {
  const lines = cells.slice(1).map((cell, index) => edgeBetween(cell, cells[index]));
  const [picture, drawing] = [new Board($(id)), new Drawing({ rows, lines })];
  picture.showPuzzle(drawing, { numbered: false });
  picture.showMarks(drawing);
}

illustrate("white-rule", ["....", "..W.", "...."], [[1, 0], [1, 1], [1, 2], [1, 3], [2, 3]]);
illustrate("black-rule", [".B..", "....", "...."], [[2, 1], [1, 1], [0, 1], [0, 2], [0, 3]]);
connection.addEventListener("change", () => ($("offline").hidden = connection.online));
session.addEventListener("refused", refuse);
session.addEventListener("start", () => toast(""));
session.addEventListener("first-move", () => countGame(session.about));
session.addEventListener("won", celebrate);
session.addEventListener(
  "start",
  () => {
    watchSettings(() => session.ask("game/view"));
    watchButtons();
    watchDialogs();
    watchPointer(session, board, pen);
    watchKeyboard(pen);
    watchGamepad(pen);
    runClock();
  },
  { once: true },
);
watchConnection();
keepOffline();
await Promise.all([learnTechniques(), picker.open()]);
