// An example study: do hints help people to solve? This file and index.html are yours to edit, and packing again keeps them.
// A participant's link is index.html?participant=p01&condition=hints&sequence=1. What it leaves out is chosen at random.

import jsPsychMasyu from "./plugin-masyu.js";
import { PRACTICE, PUZZLES } from "./puzzles.js";

// The design.

const CONDITIONS = {
  plain: { hints: 0, check: false },
  hints: { hints: 3, check: true },
};
const MINUTES = 5;

// To save on your host, make this an async function that takes jsPsych's data, and throws if it could not be saved.
// Without one, the last page offers the data as a file.
const send = null;

const RULES = `<h2>Draw one loop</h2>
  <p>Join the centres of neighbouring cells into one closed loop through every pearl. The loop never crosses itself or
  branches, and it need not visit every cell.</p>
  <img src="example.svg" alt="A solved puzzle">
  <p>At a <b>white pearl</b> it goes straight, and it turns in the cell before, the cell after, or both.</p>
  <p>At a <b>black pearl</b> it turns, and it goes straight through both the cell before and the cell after.</p>`;

const controls = ({ hints, check }) => `<h2>How to play</h2>
  <p>Drag from cell to cell to draw, and drag along a line to erase it. Cross lets you mark where the loop cannot go.</p>
  ${hints === 0 ? "" : `<p>You may take ${hints ?? "any number of"} hints in each puzzle.</p>`}
  ${check ? "<p>Check tells you whether you have made a mistake.</p>" : ""}
  <p>If you are stuck, you may give up and go on. The first puzzle is for practice, and has no time limit.</p>`;

const ENDINGS = { solved: "You solved it.", gave_up: "You left that puzzle.", timed_out: "The time for that puzzle ran out." };

/** A flat list, which must be the same after a reload. Consent forms and questionnaires go here too. */
function timelineFor({ condition, packs }, jsPsych, storage_key) {
  const aids = CONDITIONS[condition];
  const page = (html, button) => ({ type: jsPsychHtmlButtonResponse, stimulus: () => `<div class="page">${html()}</div>`, choices: [button] });
  const puzzle = (pack, more) => ({ type: jsPsychMasyu, pack, ...aids, storage_key, ...more });
  const ending = () => ENDINGS[jsPsych.data.get().filter({ trial_type: "masyu" }).values().at(-1)?.outcome] ?? "";
  return [
    page(() => RULES, "Next"),
    page(() => controls(aids), "Practise"),
    puzzle(PRACTICE, { prompt: "Practice", data: { practice: true } }),
    ...packs.flatMap((pack, index) => [
      page(() => `<p>${ending()}</p><p>Next is puzzle ${index + 1} of ${packs.length}. You have ${MINUTES} minutes for it.</p>`, "Start"),
      puzzle(pack, { prompt: `${index + 1} of ${packs.length}`, trial_duration: Math.round(MINUTES * 60_000), clock: true }),
    ]),
  ];
}

/** A balanced Latin square: over all its rows, each item is in each place, and follows each other item, equally often. */
function sequencesOf(items) {
  const count = items.length;
  const first = items.map((_, place) => (place % 2 ? (place + 1) / 2 : count - place / 2));
  const rows = items.map((_, row) => first.map((index) => items[(index + row) % count]));
  return count % 2 ? [...rows, ...rows.map((row) => row.toReversed())] : rows;
}

// Who is taking part, and how far they have come.

const link = new URL(location);

/** The link's value for a name, which must be one of the options. */
function assigned(name, options, jsPsych) {
  const value = link.searchParams.get(name) || jsPsych.randomization.shuffle(options)[0];
  if (!options.includes(value)) throw new Error(`The link's ${name} must be one of ${options.join(", ")}.`);
  return value;
}

function newProgress(jsPsych) {
  const sequences = sequencesOf(PUZZLES);
  const sequence = Number(assigned("sequence", sequences.map((_, index) => String(index + 1)), jsPsych));
  const condition = assigned("condition", Object.keys(CONDITIONS), jsPsych);
  return { condition, sequence, packs: sequences[sequence - 1], started: Date.now(), done: 0, rows: [] };
}

/** A new ID goes into the address, where a reload finds it and the next visitor to the plain link does not. */
function participantOf(jsPsych) {
  const id = link.searchParams.get("participant") || jsPsych.randomization.randomID(10);
  if (!/^\w[\w.@-]{0,99}$/.test(id)) throw new Error("The link's participant must be an ID of letters and digits, such as p01.");
  link.searchParams.set("participant", id);
  history.replaceState(null, "", link);
  return id;
}

/** The study goes on in a browser that stores nothing. */
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    document.getElementById("notice")?.removeAttribute("hidden");
  }
}

/** It stands in for a trial that was finished before a reload, so that the later ones keep their trial_index. */
class Finished {
  static info = { name: "finished", version: "1.0.0", parameters: {}, data: {} };
  async trial() {}
}

function say(text, buttons = {}) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const page = make("div", { className: "page" });
  page.append(make("p", { textContent: text }));
  for (const [textContent, onclick] of Object.entries(buttons)) page.append(make("button", { className: "jspsych-btn", textContent, onclick }));
  document.body.replaceChildren(page);
}

async function run() {
  const jsPsych = initJsPsych({ on_trial_finish: keepTrial });
  const participant = participantOf(jsPsych);
  const key = `masyu-study ${new URL(".", link).pathname} ${participant}`;
  // It changes what is stored, so that any other tab hears of this one.
  const tab = Math.random();
  let progress = withStorage((storage) => JSON.parse(storage.getItem(key))) ?? newProgress(jsPsych);
  const keep = () => withStorage((storage) => storage.setItem(key, JSON.stringify({ ...progress, tab })));

  function keepTrial(row) {
    // jsPsych's own count starts again at a reload.
    if (row) row.time_elapsed = Date.now() - progress.started;
    progress.done = Math.max(progress.done, jsPsych.getProgress().current_trial_global + 1);
    progress.rows = jsPsych.data.get().values();
    keep();
  }

  async function finish() {
    const data = jsPsych.data.get();
    const download = (format) => () => data.localSave(format, `${participant}.${format}`);
    const files = { "Download JSON": download("json"), "Download CSV": download("csv") };
    if (!send) return say("Thank you. Please download your results, and give one of the files to the researcher.", files);
    say("Saving your results…");
    try {
      await send(data);
    } catch {
      return say("Your results could not be saved. Please try again, or download them for the researcher.", { "Try again": finish, ...files });
    }
    progress = { isSent: true };
    keep();
    say("Thank you. Your results are saved.");
  }

  if (progress.isSent) return say("Thank you. Your results are saved.");
  keep();
  // Two tabs would write over each other's work, so the older one gives way.
  addEventListener("storage", (event) => event.key === key && say("The study has gone on in another tab."));
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  for (const row of progress.rows) jsPsych.data.get().push(row);
  jsPsych.data.addProperties({ participant, condition: progress.condition, sequence: progress.sequence });
  const timeline = timelineFor(progress, jsPsych, `${key} trial`);
  await jsPsych.run(timeline.fill({ type: Finished, record_data: false, post_trial_gap: 0 }, 0, progress.done));
  await finish();
}

run().catch((error) => say(`The study cannot go on. ${error.message} Reload the page to try again, or tell the researcher.`));
