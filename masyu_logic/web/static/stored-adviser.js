// The game's adviser, whose hints outlast a reload and follow a change of language.

import { moveOf } from "./advice.js";
import { Adviser } from "./adviser.js";
import { call, ignoreExpected } from "./api.js";
import { settings } from "./settings.js";

const RECENT_EVENTS = 40;

/** A request that gives the same outcome again, without the bulk of the game. */
function sourceOf({ route, body }) {
  if (!body.game) return { route, body };
  const { undo, history } = body.game;
  return { route, body: { ...body, game: { ...body.game, undo: undo.slice(-1), redo: [], history: history.slice(-RECENT_EVENTS) } } };
}

export class StoredAdviser extends Adviser {
  record() {
    return { advice: this.hint, finding: this.finding };
  }

  adopt({ game, advice = null, finding = null }) {
    Object.assign(this, { hint: advice, finding });
    if (!advice || advice.source) return;
    // Release 1.0 kept either kind as `advice`, and only while the position stood.
    this.hint = null;
    if (advice.depth === 3) return;
    const body = { grid: game.grid, lines_only: settings.linesOnly };
    this.keep(advice.outcome, advice.depth, { route: "hint", body }, game.grid);
  }

  keep(outcome, depth, request, grid) {
    super.keep(outcome, depth, sourceOf(request), grid);
  }

  /** Ask again for whatever is in another language. The answer's game is not kept, so this costs nothing. */
  async translate() {
    const { language } = settings;
    for (const said of [this.finding, this.hint]) {
      if (!said || said.source.body.language === language) continue;
      const body = { ...said.source.body, language };
      const answer = await call(said.source.route, body).catch(ignoreExpected);
      const outcome = answer?.outcome ?? answer;
      const gist = (one) => JSON.stringify([one.kind, moveOf(one)]);
      if (!outcome || language !== settings.language || gist(outcome) !== gist(said.outcome)) continue;
      this.change(() => Object.assign(said, { outcome, source: { ...said.source, body } }));
    }
  }
}
