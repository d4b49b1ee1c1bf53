// The size at which each level is dealt, and how puzzles are named.

import { html } from "./dom.js";
import { t, worded } from "./words.js";

export const LEVELS = {
  easy: { width: 5, height: 6 },
  medium: { width: 6, height: 6 },
  hard: { width: 7, height: 6 },
  expert: { width: 7, height: 8 },
};

export const levelBadge = (level) => html("span", ...worded(`level.${level}`, { class: "level", "data-level": level }));

export const sizeText = (rows) => `${rows[0].length}×${rows.length}`;

export function titleOf({ number, earlierEdition, date, dealt, title }) {
  if (date) return t("title.daily", { date });
  if (number) return t(earlierEdition ? "title.earlier" : "title.number", { number, edition: earlierEdition });
  if (dealt) return t("title.dealt");
  return title === "Your puzzle" ? t("title.pasted") : title;
}
