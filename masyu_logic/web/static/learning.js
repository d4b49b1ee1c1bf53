// What the player has learnt: the exercises done, and as much of their recent reviews as a suggestion needs.

import { call } from "./api.js";
import { settings } from "./settings.js";
import { kept } from "./store.js";

const RECENT_REVIEWS = 10;
export const EXERCISES = 5;

const learning = kept(
  "learning",
  () => ({ done: {}, reviews: [] }),
  ({ done, reviews }) => Array.isArray(reviews) && Object.values(done).every(Array.isArray),
);

/** The numbers, from 0, of a lesson's exercises that have been done. */
export const exercisesDone = (code) => learning.value.done[code] ?? [];

export function countExercise(code, number) {
  learning.value.done[code] = [...new Set([...exercisesDone(code), number])];
  learning.save();
}

export async function reviewOf(game, signal) {
  const review = await call("coach/review", { game, language: settings.language }, signal);
  const { id, solved, techniques } = review;
  const others = learning.value.reviews.filter((one) => one.id !== id);
  learning.value.reviews = [...others, { id, solved, techniques }].slice(-RECENT_REVIEWS);
  learning.save();
  return review;
}

/** The course, and the coach's suggestion of what to take next. */
export async function courseAndSuggestion(signal) {
  const { language } = settings;
  const course = await call("coach/lessons", { language }, signal);
  const known = course.map(({ code }) => code).filter((code) => exercisesDone(code).length >= EXERCISES);
  // The trouble that old games had with a technique is settled by finishing its lesson.
  const open = (techniques) => Object.fromEntries(Object.entries(techniques).filter(([code]) => !known.includes(code)));
  const reviews = learning.value.reviews.map((review) => ({ ...review, techniques: open(review.techniques) }));
  return [course, await call("coach/suggest", { reviews, known, language }, signal)];
}
