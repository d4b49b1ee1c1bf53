// The service's outcomes as frames: what the card says, what the board lights up, and what the buttons do.

import { capitalised } from "./dom.js";
import { t } from "./words.js";

const NO_MARKS = { lines: [], crosses: [] };
const joined = (a, b) => ({ lines: [...a.lines, ...b.lines], crosses: [...a.crosses, ...b.crosses] });

export const edgesOf = ({ lines = [], crosses = [] }) => [...lines, ...crosses];

/** The marks that an outcome would make, or null. */
export function moveOf({ kind, lines, crosses, reveal }) {
  if (kind === "hint") return { lines, crosses };
  return reveal ? { lines: [reveal], crosses: [] } : null;
}

/** The marks of a drawing that a hint rests on. */
export function premisesOf({ steps = [] }, drawing) {
  const cited = (kind) => steps.flatMap(({ because }) => because[kind]).filter((edge) => drawing.markOn(edge) === kind);
  return { lines: cited("lines"), crosses: cited("crosses") };
}

/** A step's frames, given the marks pencilled in before it. A what-if adds its chain and its clash. */
function stepFrames(step, earlier) {
  const { focus, because, region, route, text } = step;
  const frame = { tone: "hint", title: step.name, code: step.technique, text, focus, because, region, route, supposed: earlier };
  if (!step.assume) return [{ ...frame, tried: step.supposed, concluded: step }];
  let known = joined(earlier, step.assume);
  const frames = [{ ...frame, supposed: known }];
  for (const link of step.chain) {
    frames.push(...stepFrames(link, known));
    known = joined(known, link);
  }
  const clash = { ...step.contradiction, text: capitalised(step.contradiction.text) };
  frames.push({ ...clash, tone: "wrong", title: t("card.contradiction"), clash: true, supposed: known });
  return [...frames, { ...frame, lead: t("card.so_not"), concluded: step }];
}

/** A hint's reason. It opens with the summary, and goes on step by step if there is more than one step. */
export function reasonFrames(hint) {
  const frames = [];
  let known = NO_MARKS;
  for (const step of hint.steps) {
    frames.push(...stepFrames(step, known));
    known = joined(known, step);
  }
  const text = hint.summary ?? hint.text;
  if (frames.length === 1) frames[0].text = text;
  else {
    const heading = { tone: "hint", title: hint.name, code: hint.technique };
    frames.unshift({ ...heading, text, note: t("card.follow"), focus: hint.focus, concluded: hint });
  }
  if (!hint.wrong) return frames;
  const verdict = hint.depths[1].split("\n").at(-1);
  const marked = frames.map((frame) => ({ ...frame, mistaken: hint.wrong }));
  marked.at(-1).note = verdict;
  return marked;
}

function hintFrames(hint, depth) {
  const heading = { tone: "hint", title: hint.name, code: hint.technique };
  if (hint.wrong) return reasonFrames(hint).map((frame) => ({ ...frame, action: ["erase", "button.remove", 1] }));
  if (depth === 3) return [{ ...heading, text: hint.depths[2], played: hint }];
  const other = ["another", "button.another"];
  if (depth === 2) return reasonFrames(hint).map((frame) => ({ ...frame, action: ["play", "button.play"], other }));
  return [{ ...heading, text: hint.depths[0], defines: true, focus: hint.focus, action: ["explain", "button.why"], other }];
}

function mistakeFrame({ outcome: mistake, depth, unproved }) {
  const count = edgesOf(mistake).length;
  if (depth === 3) return { tone: "good", title: t("card.removed", { count }), text: t("card.rest_fits"), places: edgesOf(mistake).flat() };
  const why = unproved ? { note: t("card.unproved") } : { other: ["whyWrong", "button.why"] };
  return { tone: "wrong", title: t("card.wrong", { count }), text: mistake.text, mistaken: mistake, action: ["repair", "button.remove", count], ...why };
}

function revealFrame(outcome, depth) {
  const marks = moveOf(outcome);
  const shown = depth === 3 ? { played: marks } : { concluded: marks, action: ["play", "button.draw"] };
  return { tone: "hint", title: t("card.reveal"), text: outcome.text, ...shown };
}

/** A frame's `action` and `other` are for the two buttons: the adviser's method, the label's key, and a count. */
export function framesOf(said) {
  const { outcome, depth } = said;
  const { kind, text } = outcome;
  if (kind === "hint") return hintFrames(outcome, depth);
  if (kind === "mistake") return [mistakeFrame(said)];
  if (outcome.reveal) return [revealFrame(outcome, depth)];
  if (kind === "stuck") return [{ title: t("card.no_hint"), text }];
  if (kind === "sound" || kind === "solved") return [{ tone: "good", title: t("card.sound"), text: t("card.all_fits") }];
  if (kind === "ambiguous") return [{ title: t("card.choice"), text, note: t("card.any_loop") }];
  return [{ tone: "wrong", title: t("card.no_solution"), text }];
}

/** The cells that a frame is about, and the fewer that matter most, for a screen that cannot show them all. */
export function placesOf({ focus, because = {}, concluded = {}, mistaken = {}, played = {}, tried = {}, region = [], places = [] }) {
  const marks = [concluded, played, mistaken].flatMap(edgesOf).flat();
  const chief = [...(focus ? [focus] : []), ...marks, ...places];
  return { chief, all: [...chief, ...[because, tried].flatMap(edgesOf).flat(), ...(because.pearls ?? []), ...region] };
}
