// The OpenAPI description as a page on which each route can be tried.

import { $, button, html } from "./dom.js";

const description = await (await fetch("openapi.json")).json();
const resolved = (schema) => (schema.$ref ? description.components.schemas[schema.$ref.split("/").pop()] : schema);

function exampleOf(schema, known = {}) {
  const { examples, required = [], properties } = { ...resolved(schema), ...schema };
  const shown = Object.keys(properties ?? {}).filter((name) => required.includes(name) || properties[name].examples);
  return examples?.[0] ?? Object.fromEntries(shown.map((name) => [name, known[name] ?? exampleOf(properties[name])]));
}

function fieldTable({ properties, required = [] }) {
  const rows = Object.entries(properties).map(([name, field]) => {
    const usual = required.includes(name) ? "required" : JSON.stringify(field["x-default"] ?? null);
    const choices = field.enum ? ` One of ${field.enum.join(", ")}.` : "";
    const meaning = (field.description ?? resolved(field).description ?? "") + choices;
    return html("tr", {}, html("th", {}, name), html("td", {}, usual), html("td", {}, meaning));
  });
  return html("table", {}, ...rows);
}

function section(path, method, { summary, requestBody }, game) {
  const schema = requestBody && resolved(requestBody.content["application/json"].schema);
  const input = schema && html("textarea", { rows: 4, "aria-label": "Body" }, JSON.stringify(exampleOf(schema, { game })));
  const output = html("pre");
  const send = button("Send", async () => {
    try {
      const response = await fetch(`.${path}`, { method, headers: { "Content-Type": "application/json" }, body: input?.value });
      output.textContent = `${response.status} ${response.statusText}\n${await response.text()}`;
    } catch {
      output.textContent = "The server is not answering.";
    }
  });
  const heading = html("summary", {}, html("b", {}, `${method.toUpperCase()} ${path}`), summary);
  return html("details", {}, heading, ...(schema ? [fieldTable(schema), input] : []), html("p", {}, send), output);
}

const body = JSON.stringify(exampleOf(description.components.schemas.NewGameQuestion));
const { game } = await (await fetch("api/game/new", { method: "POST", headers: { "Content-Type": "application/json" }, body })).json();
for (const [path, methods] of Object.entries(description.paths)) {
  for (const [method, operation] of Object.entries(methods)) $("routes").append(section(path, method, operation, game));
}
