// What the game's page says of the puzzle, round the board.

import { $, setText } from "./dom.js";
import { sizeText, titleOf } from "./levels.js";
import { t } from "./words.js";

export function showHeader({ about, drawing, view, idle }) {
  setText("title", titleOf(about));
  setText("level", about.level ? t(`level.${about.level}`) : "");
  $("level").hidden = !about.level;
  $("level").dataset.level = about.level;
  setText("size", sizeText(drawing.rows));
  setText("score", about.score == null ? "" : t("score", about));
  $("solution").disabled = view.solved;
  document.querySelector("main").setAttribute("aria-busy", !idle);
}
