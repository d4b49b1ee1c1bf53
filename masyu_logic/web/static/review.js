// The review of a finished game: what the coach says, the moments worth a second look, and what to learn next.

import { LONGEST_PROOF, mistakeCard, reasonCards } from "./advice.js";
import { call } from "./api.js";
import { openDialog } from "./dialogs.js";
import { $, button, clockText, html, setText } from "./dom.js";
import { courseAndSuggestion, reviewOf } from "./learning.js";
import { techniqueLink } from "./lessons.js";
import { settings } from "./settings.js";
import { attempt } from "./tasks.js";
import { Viewer } from "./viewer.js";
import { t } from "./words.js";

// In seconds. After a shorter pause the player plainly saw the move.
const SHORTEST_PAUSE = 5;

const viewer = new Viewer($("moment-viewer"));

/** Where no short proof rules a mistake out, the hint that there was to find follows it. */
function cardsFor(proof, title) {
  if (proof?.steps) return reasonCards(proof, t);
  if (proof?.kind !== "mistake") return [{ title, text: proof?.text ?? "" }];
  const onward = proof.next_hint?.steps ? reasonCards(proof.next_hint, t) : [];
  return [mistakeCard(proof, t), ...onward.map((card) => ({ ...card, grid: proof.repaired }))];
}

function moment(title, grid, findProof) {
  return button(title, () => {
    setText("moment-title", title);
    $("moment-viewer").hidden = true;
    openDialog("moment");
    attempt("doing.checking", async (signal) => {
      viewer.show(grid, cardsFor(await findProof(signal), title));
    });
  });
}

function momentsOf({ first_mistake: mistake, pauses, moves }) {
  const options = { longest: LONGEST_PROOF, lines_only: settings.linesOnly, language: settings.language };
  const { edge, turn } = mistake ? moves[mistake.move - 1] : {};
  const whyWrong = (signal) => call("coach/why_wrong", { grid: mistake.grid, edge, ...options }, signal);
  const pause = ({ seconds, after_move, grid, hint }) =>
    moment(t(after_move ? "review.pause" : "review.opening", { time: clockText(seconds), move: moves[after_move - 1]?.turn }), grid, () => hint);
  return [...(mistake ? [moment(t("review.mistake", { move: turn }), mistake.grid, whyWrong)] : []), ...pauses.filter(({ hint, seconds }) => hint && seconds >= SHORTEST_PAUSE).map(pause)];
}

export function showReview(game, lessons) {
  $("review-body").hidden = true;
  openDialog("review");
  attempt("doing.reviewing", async (signal) => {
    const review = await reviewOf(game, signal);
    const next = lessons.suggestion(...(await courseAndSuggestion(signal)));
    const row = ([code, { name, found, hinted, missed }]) =>
      html("tr", {}, html("th", {}, techniqueLink(code, name)), ...[found, hinted, missed].map((count) => html("td", {}, count)));
    setText("review-text", review.text);
    $("moments").replaceChildren(...momentsOf(review));
    $("review-techniques").replaceChildren(...Object.entries(review.techniques).map(row));
    $("review-next").replaceChildren(...next);
    $("review-body").hidden = false;
  });
}
