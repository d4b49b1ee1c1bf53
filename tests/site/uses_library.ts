// Only compiled. Each line after @ts-expect-error must be refused.

import { type Edge, MasyuError, drawHint, load, renderMessage } from "masyu-logic";

const masyu = await load({ onProgress: (share) => share.toFixed(2) });
const grid = { rows: ["....B", "WW...", "...W.", "..W..", "B..W."] };
const outcome = await masyu.hint({ grid, lines_only: true }, { signal: AbortSignal.timeout(1000) });
if (outcome.kind === "hint") {
  const lines: Edge[] = outcome.lines;
  const { game } = await masyu.game.new({ grid, hint_allowance: null });
  const left: number | null = (await masyu.game.play({ game, lines })).hints_left;
  const next: string | undefined = outcome.steps[0].chain?.[0].message.key;
  const marked: Edge[] | undefined = outcome.frames[0].marks.find((mark) => mark.role === "move")?.lines;
  drawHint(document.querySelector("svg")!, outcome.frames[0], { grid });
}
if (outcome.kind === "ambiguous" && outcome.choice) await masyu.hint({ grid, intended: outcome.solutions[0] });
const why = await masyu.coach.why_wrong({ grid, longest: 12, lines_only: true, language: { solved: "Done." } });
if (why?.kind === "mistake") drawHint(document.querySelector("svg")!, why.next_hint ?? why, { frame: 0 });
const text: string = renderMessage(outcome.message, await masyu.wording({ language: "ja" }), await masyu.wording());
drawHint(document.querySelector("svg")!, outcome, { cellSize: 32, depth: 2 });
const [entry] = (await masyu.catalogue({ level: "hard" })).entries;
const steps: number | undefined = (await masyu.rate({ grid: entry })).parts.steps;
await masyu.techniques().catch((error) => error instanceof MasyuError && error.problem.cell?.[0]);

// @ts-expect-error
await masyu.hint({ grid, line_only: true });
// @ts-expect-error
await masyu.hint();
// @ts-expect-error
await masyu.generate({ width: 7, height: 7, level: "tricky" });
// @ts-expect-error
outcome.steps;
