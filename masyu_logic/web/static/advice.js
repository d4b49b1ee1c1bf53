// The service's outcomes as cards: a heading, a sentence, the marks to draw with it, and what the buttons do.
// What a reason says and shows is all in its frames.

import { cellsOf, framesOf } from "./frames.js";
import { t } from "./words.js";

/** The most steps that a player is asked to follow against a wrong mark. */
export const LONGEST_PROOF = 12;

export const edgesOf = ({ lines = [], crosses = [] }) => [...lines, ...crosses];

/** The marks that an outcome would make, or null. */
export function moveOf({ kind, lines, crosses, reveal, choice }) {
  if (kind === "hint") return { lines, crosses };
  return (reveal ?? choice) ? { lines: [reveal ?? choice], crosses: [] } : null;
}

/** The marks of a drawing that a hint rests on. */
export function premisesOf({ steps = [] }, drawing) {
  const cited = (kind) => steps.flatMap(({ because }) => because[kind]).filter((edge) => drawing.markOn(edge) === kind);
  return { lines: cited("lines"), crosses: cited("crosses") };
}

/** A card for each frame of a hint. A proof against a wrong mark is shown on the `grid` of the right ones. */
export function reasonCards(hint) {
  return framesOf(hint).map(({ text, marks, technique, name }, index, all) => ({
    tone: technique && !marks.some(({ role }) => role === "clash") ? "hint" : "wrong",
    title: name ?? t("card.your_mark"),
    code: technique,
    text,
    // A frame points at the board, which a screen reader cannot follow.
    spoken: hint.frames && hint.depths[1],
    note: index === 0 && all.length > 1 ? t("card.follow") : "",
    marks,
    grid: hint.repaired,
  }));
}

export function mistakeCard(mistake) {
  const [{ text, marks }] = framesOf(mistake);
  return { tone: "wrong", title: t("card.wrong", { count: edgesOf(mistake).length }), text, spoken: mistake.frames && mistake.text, marks };
}

function hintCards(hint, depth) {
  const heading = { tone: "hint", title: hint.name, code: hint.technique };
  if (hint.wrong) return reasonCards(hint).map((card) => ({ ...card, action: ["erase", "button.remove", 1] }));
  if (depth === 3) return [{ ...heading, text: hint.depths[2], played: hint }];
  const other = ["another", "button.another"];
  if (depth === 2) return reasonCards(hint).map((card) => ({ ...card, action: ["play", "button.play"], other }));
  const marks = [{ role: "focus", cells: [hint.focus] }];
  return [{ ...heading, text: hint.depths[0], defines: true, marks, action: ["explain", "button.why"], other }];
}

function repairCard({ outcome: mistake, depth, unproved }) {
  const count = edgesOf(mistake).length;
  if (depth === 3) return { tone: "good", title: t("card.removed", { count }), text: t("card.rest_fits"), places: edgesOf(mistake).flat() };
  const other = unproved ? ["repairAndAsk", "button.remove_and_hint"] : ["whyWrong", "button.why"];
  return { ...mistakeCard(mistake), action: ["repair", "button.remove", count], other };
}

/** A line that is not deduced: a reveal, or a free choice. */
function offerCard(outcome, depth) {
  const [{ marks }] = framesOf(outcome);
  const shown = depth === 3 ? { played: moveOf(outcome) } : { marks, action: ["play", "button.draw"] };
  const said = outcome.choice ? { title: t("card.free_choice"), text: t("card.free_choice.text"), spoken: outcome.text } : { title: t("card.reveal"), text: outcome.text };
  return { tone: "hint", ...said, ...shown };
}

/** A card's `action` and `other` are for the two buttons: the adviser's method, the label's key, and a count. */
export function cardsOf(said) {
  const { outcome, depth } = said;
  const { kind, text } = outcome;
  if (kind === "hint") return hintCards(outcome, depth);
  if (kind === "mistake") return [repairCard(said)];
  if (moveOf(outcome)) return [offerCard(outcome, depth)];
  if (kind === "stuck") return [{ title: t("card.no_hint"), text }];
  if (kind === "sound" || kind === "solved") return [{ tone: "good", title: t("card.sound"), text: t("card.all_fits") }];
  if (kind === "ambiguous") return [{ title: t("card.choice"), text, note: t("card.any_loop") }];
  return [{ tone: "wrong", title: t("card.no_solution"), text }];
}

/** The cells that a card is about, and the fewer that matter most, for a screen that cannot show them all. */
export function placesOf({ marks = [], played = {}, places = [] }) {
  const ranked = ["focus", "clash", "follows", "move", "wrong"].flatMap((role) => marks.filter((mark) => mark.role === role));
  // While a proof works elsewhere, the wrong mark may have to stay out of view.
  const chief = [...cellsOf(ranked.filter(({ role }, index) => role !== "wrong" || index === 0)), ...edgesOf(played).flat(), ...places];
  const all = [...chief, ...cellsOf(marks)];
  return { chief: chief.length ? chief : all, all };
}
