// Where a <masyu-board> gets its answers: from a pack, or from the engine. Each source has the same methods.

import { newGame } from "./logbook.js";

async function answerFrom(url, options) {
  const response = await fetch(url, options).catch((cause) => {
    throw new Error(`${url} could not be fetched (${cause.message}).`, { cause });
  });
  const answer = await response.json().catch(() => undefined);
  if (!response.ok) throw new Error(answer?.text ?? `${url} gave the status ${response.status}.`);
  if (answer === undefined) throw new Error(`${url} is not JSON.`);
  return answer;
}

/** `given` is a pack, or its address. */
export async function packSource(given) {
  // A board that has the engine never needs the reader.
  const [{ hint }, pack] = await Promise.all([import("./pack.js"), typeof given === "string" ? answerFrom(given) : given]);
  // This throws if the pack cannot be read.
  hint(pack);
  const own = ({ rows = pack.rows, ...marks } = {}) => {
    if (String(rows) !== String(pack.rows)) throw new Error("These pearls are not those of the pack.");
    return { rows, ...marks };
  };
  return {
    start: (position) => newGame(pack.id, own(position)),
    resume(game) {
      own(game?.grid);
      return game;
    },
    isSolved: (grid) => hint(pack, grid).kind === "solved",
    hint(grid, language, lastMove) {
      const answer = hint(pack, grid, { language, lastMove });
      return answer.kind === "hint" ? { ...answer, depths: [answer.look, answer.summary, answer.summary] } : answer;
    },
    mistakes(grid, language) {
      const answer = hint(pack, grid, { language });
      return answer.kind === "mistake" ? answer : null;
    },
  };
}

/** `given` is what masyu.js's `load` gives, or the address of the service. */
export async function engineSource(given) {
  const post = (route, body) => {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    return answerFrom(`${given.replace(/\/$/, "")}/api/${route}`, options);
  };
  const { call } = typeof given === "string" ? { call: post } : await given;
  const gameOf = async (route, body) => (await call(route, body)).game;
  return {
    start: (grid) => grid && gameOf("game/new", { grid }),
    resume: (game) => gameOf("game/view", { game }),
    isSolved: async (grid) => (await call("game/new", { grid })).solved,
    hint: (grid, language, last_move) => call("hint", { grid, language, last_move, lines_only: true, prefer: "likely" }),
    mistakes: (grid, language) => call("mistakes", { grid, language }),
    whyWrong: (grid, language, options) => call("coach/why_wrong", { grid, language, ...options }),
  };
}
