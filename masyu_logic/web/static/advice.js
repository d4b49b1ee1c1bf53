// The service's outcomes as frames: what the card says, and what the board lights up.

import { call } from "./api.js";
import { capitalised } from "./dom.js";

const NO_MARKS = { lines: [], crosses: [] };
const joined = (a, b) => ({ lines: [...a.lines, ...b.lines], crosses: [...a.crosses, ...b.crosses] });

const ideas = new Map();

/** Each technique in a sentence, so that a first hint can say what to look for. */
export async function learnTechniques() {
  const techniques = await call("techniques", {}).catch(() => []);
  for (const { code, idea } of techniques) ideas.set(code, idea);
}

/** A step's frames, given the marks pencilled in before it. A what-if adds its chain and its clash. */
function stepFrames(step, supposed) {
  const { focus, because, region, route, text } = step;
  const frame = { tone: "hint", title: step.name, code: step.technique, text, focus, because, region, route, supposed };
  if (!step.assume) return [{ ...frame, concluded: step }];
  let known = joined(supposed, step.assume);
  const frames = [{ ...frame, supposed: known }];
  for (const link of step.chain) {
    frames.push(...stepFrames(link, known));
    known = joined(known, link);
  }
  const clash = { ...step.contradiction, text: capitalised(step.contradiction.text) };
  frames.push({ ...clash, tone: "wrong", title: "Contradiction", clash: true, supposed: known });
  return [...frames, { ...frame, title: "So it cannot be", concluded: step }];
}

function hintFrames(hint, depth) {
  const heading = { tone: "hint", title: hint.name, code: hint.technique };
  const note = ideas.get(hint.technique);
  if (depth === 1) return [{ ...heading, text: hint.depths[0], note, focus: hint.focus, button: "Why?" }];
  if (depth === 3) return [{ ...heading, text: hint.depths[2], played: hint }];
  const frames = [];
  let known = NO_MARKS;
  for (const step of hint.steps) {
    frames.push(...stepFrames(step, known));
    known = joined(known, step);
  }
  if (frames.length > 1) frames[0].note = "Press › to follow it. Earlier steps stay in purple.";
  return frames.map((frame) => ({ ...frame, button: "Play the move" }));
}

function mistakeFrame(mistake, depth) {
  const count = mistake.lines.length + mistake.crosses.length;
  const marks = count === 1 ? "One wrong mark" : `${count} wrong marks`;
  if (depth === 3) return { tone: "good", title: `${marks} removed`, text: "What is left fits a solution." };
  const button = count === 1 ? "Remove it" : "Remove them";
  return { tone: "wrong", title: marks, text: mistake.text, mistaken: mistake, button };
}

function stuckFrame({ text, reveal }, depth) {
  if (!reveal) return { title: "No hint", text };
  const marks = { lines: [reveal] };
  const shown = depth === 3 ? { played: marks } : { concluded: marks, button: "Draw it" };
  return { tone: "hint", title: "A reveal", text, ...shown };
}

export function framesOf({ outcome, depth }) {
  if (outcome.kind === "hint") return hintFrames(outcome, depth);
  if (outcome.kind === "mistake") return [mistakeFrame(outcome, depth)];
  if (outcome.kind === "stuck") return [stuckFrame(outcome, depth)];
  if (outcome.kind === "sound") return [{ tone: "good", title: "No mistakes", text: "Everything so far fits a solution." }];
  if (outcome.kind === "ambiguous") return [{ title: "Your choice", text: outcome.text, note: "Any valid loop wins." }];
  return [{ tone: "wrong", title: "No solution", text: outcome.text }];
}
