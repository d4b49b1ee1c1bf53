// Only compiled. Each line after @ts-expect-error must be refused.

import { load } from "masyu-logic";
import "masyu-logic/board";
import { type Pack, hint } from "masyu-logic/pack";

declare const pack: Pack;
const board = document.createElement("masyu-board");
board.pack = pack;
board.engine = load();
board.position = await (await load()).generate({ width: 7, height: 7, level: "easy", seed: 1 });
board.addEventListener("move", ({ detail }) => detail.added?.lines?.length);
hint(pack, board.position ?? {}).kind;
// @ts-expect-error
board.ready = Promise.resolve();
