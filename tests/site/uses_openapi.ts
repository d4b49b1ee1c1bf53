// Only compiled, against types generated from the OpenAPI description.

import createClient from "openapi-fetch";
import type { components, paths } from "./openapi.js";

const client = createClient<paths>();
const grid = { rows: ["....B", "WW...", "...W.", "..W..", "B..W."] };
// The manual's own request.
const { data, error } = await client.POST("/api/hint", { body: { grid, lines_only: true } });
const code: string | undefined = error?.error;
if (data?.kind === "hint") {
  const key: string = data.message.key;
  const row: number = data.lines[0][0][0];
  const argument = data.message.args.cell;
  if (typeof argument === "object" && "key" in argument) argument.key.toUpperCase();
}
const started = await client.POST("/api/game/new", { body: { grid } });
await client.POST("/api/game/play", { body: { game: started.data!.game, lines: [[[0, 0], [0, 1]]] } });
await client.POST("/api/generate", { body: { width: 7, height: 7 } });
await client.POST("/api/rate", { body: { grid, weights: { OW: 2 } } });
const total: number | undefined = (await client.GET("/api/catalogue")).data?.total;

// @ts-expect-error
await client.POST("/api/hint", { body: { lines_only: true } });
// @ts-expect-error
const edge: components["schemas"]["Edge"] = [[0, 0]];
// @ts-expect-error
data?.message.words;
