// Puts the page together.

import { connection, ignoreExpected, watchConnection } from "./api.js";
import { watchBackups } from "./backup.js";
import { Board } from "./board.js";
import { closeDialogs, openDialog, topDialog, watchDialogs } from "./dialogs.js";
import { $, button, clockText, setText } from "./dom.js";
import { watchDraftTools } from "./draft-tools.js";
import { Editor } from "./editor.js";
import { buzz, chime, confetti } from "./effects.js";
import { takeOver } from "./element.js";
import { engine, loading } from "./engine.js";
import { watchGamepad } from "./gamepad.js";
import { showHeader } from "./header.js";
import { reviewOf } from "./learning.js";
import { Lessons } from "./lessons.js";
import { sizeText, titleOf } from "./levels.js";
import { Drawing, edgeBetween } from "./marks.js";
import { Picker } from "./picker.js";
import { watchPictures } from "./picture.js";
import { showReview } from "./review.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { settings, watchSettings } from "./settings.js";
import { takeLink, watchDraftExits } from "./sharing.js";
import { watchShortcuts } from "./shortcuts.js";
import { countGame, countHelp, countWin, resetStatistics, showStatistics } from "./statistics.js";
import { attempt, troubleText } from "./tasks.js";
import { ideaOf, learnTechniques } from "./techniques.js";
import { keepOffline } from "./updates.js";
import { t } from "./words.js";

const TICK_MS = 250;
// A longer gap between ticks means that the computer was asleep.
const LONGEST_TICK_MS = 2000;

const session = new Session();
const parts = takeOver($("game"), session);
const { board, pen } = parts;
const picker = new Picker(session);
const lessons = new Lessons(picker);
const editor = new Editor();
const review = () => showReview(session.view.game, lessons);
const screen = new Screen(parts, { next: () => picker.next(), review, ideaOf });

function watchButtons() {
  $("restart").onclick = () => attempt("doing.opening", () => session.restart().then(closeDialogs));
  $("reveal").onclick = () => {
    closeDialogs();
    pen.hide();
    session.ask("game/show_solution");
  };
  $("win-next").onclick = () => picker.next();
  $("win-review").onclick = review;
  $("reset-statistics").onclick = resetStatistics;
  $("statistics").addEventListener("opening", showStatistics);
}

async function applySettings(isFromThisTab) {
  if (pen.tool === "shade" && !settings.shading) pen.toggle("shade");
  screen.update();
  showHeader(session);
  editor.refresh();
  if (isFromThisTab && connection.online) session.ask("game/view");
  await Promise.all([learnTechniques(), isFromThisTab && session.adviser.translate()]);
  screen.update();
}

function celebrate({ detail: { isFirst } }) {
  const { about, view, drawing } = session;
  const isRecord = isFirst && countWin(about, view.game);
  const puzzle = [titleOf(about), about.level && t(`level.${about.level}`), sizeText(drawing.rows)].filter(Boolean).join(" · ");
  setText("win-note", isRecord ? `${puzzle}\n${t("win.record")}` : puzzle);
  setText("win-time", clockText(view.game.elapsed));
  setText("win-hints", String(view.game.hints_used));
  setText("win-hints-label", t("win.hints", { count: view.game.hints_used }));
  pen.hide();
  closeDialogs();
  openDialog("win");
  chime();
  confetti($("confetti"));
  // So that the suggested lesson knows of this game, whether or not the player opens its review.
  reviewOf(view.game).catch(ignoreExpected);
}

function refuse({ detail: { error } }) {
  parts.toast(troubleText(error));
  if (error.problem?.error === "refused") buzz();
  if (error.problem?.cell) board.flash(error.problem.cell);
}

function offerReturn({ detail: key }) {
  parts.toast(t("shelf.kept"), button(t("shelf.return"), () => picker.restore(key)));
}

function runClock() {
  let last = performance.now();
  let unsaved = false;
  const save = () => {
    if (unsaved) session.save();
    unsaved = false;
  };
  session.readClock = () => {
    const gap = performance.now() - last;
    last += gap;
    // Until the engine is here, time counts only for a player who is drawing without it.
    const isWaiting = !loading.isDone && (!session.awaits("game/play") || session.adviser.isBusy);
    if (document.hidden || topDialog() || isWaiting || gap > LONGEST_TICK_MS) return;
    session.tick(gap / 1000);
    // Only the tab in use saves its clock, or an idle one could write over newer moves.
    unsaved ||= document.hasFocus();
    screen.showClock();
  };
  setInterval(session.readClock, TICK_MS);
  addEventListener("blur", save);
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
}

function followAddress() {
  const link = takeLink();
  if (!link) editor.resume();
  else if (link.isToEdit) attempt("doing.opening", async (signal) => editor.take((await link.read(signal)).rows));
  else picker.playLink(link.read);
}

function illustrate(id, rows, cells) {
  const lines = cells.slice(1).map((cell, index) => edgeBetween(cell, cells[index]));
  const [picture, drawing] = [new Board($(id)), new Drawing({ rows, lines })];
  picture.showPuzzle(drawing);
  picture.showMarks(drawing);
}

illustrate("white-rule", ["....", "..W.", "...."], [[1, 0], [1, 1], [1, 2], [1, 3], [2, 3]]);
illustrate("black-rule", [".B..", "....", "...."], [[2, 1], [1, 1], [0, 1], [0, 2], [0, 3]]);
connection.addEventListener("change", () => ($("offline").hidden = connection.online || Boolean(engine)));
session.addEventListener("refused", refuse);
session.addEventListener("change", () => showHeader(session));
session.addEventListener("first-move", () => countGame(session.about));
session.addEventListener("change", () => countHelp(session.view.game));
session.addEventListener("won", celebrate);
session.addEventListener("shelved", offerReturn);
// That offer lies over the card, so it goes as soon as play goes on.
session.addEventListener("change", () => !session.idle && parts.$("toast").querySelector("button") && parts.toast(""));
session.addEventListener(
  "start",
  () => {
    watchSettings(applySettings);
    watchButtons();
    watchDialogs();
    watchShortcuts(parts);
    watchGamepad(parts);
    watchPictures(picker, editor);
    watchDraftTools(editor);
    watchDraftExits(editor);
    watchBackups(session);
    runClock();
    followAddress();
  },
  { once: true },
);
watchConnection();
keepOffline();
await picker.open();
await Promise.all([learnTechniques(), session.adviser.translate()]);
screen.update();
