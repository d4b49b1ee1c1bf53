// Drawing a hint over an app's own board. Shapes are SVG path data on cells of 40 units, which a canvas reads too.

const CELL = 40;
const SVG = "http://www.w3.org/2000/svg";
const COLOURS = { focus: "#e08a00", reason: "#ffc400", region: "#00805e", supposed: "#9a3d8f", move: "#0a68c4", wrong: "#cc3d00" };

const corner = ([row, column]) => [column * CELL, row * CELL];
const centre = ([row, column]) => corner([row + 0.5, column + 0.5]);
const middle = ([a, b]) => centre([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
const stamps = (points, shape) => points.map((point) => `M${point}${shape}`).join("");
const discs = (points, r) => stamps(points, `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0z`);
const strokes = (edges) => edges.map(([a, b]) => `M${centre(a)}L${centre(b)}`).join("");
const frame = (cell) => stamps([centre(cell)], "m-18,-18h36v36h-36z");

function marks(role, { lines = [], crosses = [] }, width, dashes) {
  return [
    { role, width, dashes, path: strokes(lines) },
    { role, width: 2.5, path: stamps(crosses.map(middle), "m-5,-5l10,10m0,-10l-10,10") },
  ];
}

/** What a step or a contradiction rests on. */
function grounds({ because, region = [], route = [] }) {
  const stops = route.map((stop) => corner(stop.corner));
  // A walk may leave the board and come back elsewhere.
  const isNext = (stop, last) => last && stop.every((value, axis) => Math.abs(value - last[axis]) <= CELL);
  const inside = stops.filter((_, index) => ["inside", "b"].includes(route[index].colour));
  return [
    { role: "region", opacity: 0.15, path: stamps(region.map(corner), "h40v40h-40z") },
    { role: "reason", opacity: 0.45, width: 14, path: strokes(because.lines) },
    { role: "reason", opacity: 0.45, path: discs(because.crosses.map(middle), 8) },
    { role: "reason", opacity: 0.8, width: 4, path: discs(because.pearls.map(centre), 16) },
    { role: "region", width: 2, dashes: [1, 5], path: stops.map((stop, i) => (isNext(stop, stops[i - 1]) ? "L" : "M") + stop).join("") },
    { role: "region", width: 1.5, path: discs(stops, 4) },
    { role: "region", path: discs(inside, 4) },
  ];
}

function whatIf({ assume, chain, contradiction }) {
  const links = [assume, ...chain];
  const badge = (role, at, text) => ({ role, path: discs([at], 7), label: { at, text } });
  const placeOf = ({ lines, crosses }) => (lines.length ? middle(lines[0]) : middle(crosses[0]).map((value) => value + 10));
  return [
    ...links.flatMap((link) => marks("supposed", link, 3.5, [4, 6])),
    { role: "wrong", width: 3, path: discs([centre(contradiction.focus)], 19) },
    ...links.map((link, number) => badge("supposed", placeOf(link), String(number || "?"))),
    badge("wrong", centre(contradiction.focus).map((value) => value - 14), "!"),
  ];
}

function shapesOf(outcome, depth) {
  if (outcome?.kind === "mistake") return marks("wrong", outcome, 7);
  if (outcome?.reveal) return marks("move", { lines: [outcome.reveal] }, 7);
  if (!outcome?.focus) return [];
  const focus = { role: "focus", width: 3, path: frame(outcome.focus) };
  if (depth === 1) return [focus];
  const steps = outcome.steps ?? [outcome];
  const hardest = steps.reduce((best, step) => (step.cost > best.cost ? step : best));
  return [
    ...steps.flatMap(grounds),
    ...steps.flatMap((step) => marks("supposed", step.supposed ?? {}, 3.5, [4, 6])),
    focus,
    // The crosses that a lines-only hint rests on are working, not part of the move.
    ...steps.slice(0, -1).flatMap((step) => marks("supposed", step, 3.5, [4, 6])),
    ...(depth === 3 ? marks("move", outcome, 7) : []),
    ...(hardest.assume ? whatIf(hardest) : []),
  ];
}

function paintSvg(target, shapes, transform) {
  const made = (name, attributes, ...children) => {
    const element = target.ownerDocument.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children);
    return element;
  };
  const parts = shapes.flatMap(({ role, colour, path, width, dashes = [], opacity = 1, label }) => {
    const paint = width ? { fill: "none", stroke: colour, "stroke-width": width } : { fill: colour, stroke: "none" };
    const shape = made("path", { class: `masyu-${role}`, d: path, opacity, "stroke-dasharray": dashes.join(" ") || "none", ...paint });
    return label ? [shape, made("text", { x: label.at[0], y: label.at[1] + 3.5, fill: "#fff" }, label.text)] : [shape];
  });
  target.querySelector(":scope > .masyu-hint")?.remove();
  if (parts.length === 0) return;
  const style = { "stroke-linecap": "round", "stroke-linejoin": "round", "pointer-events": "none" };
  const lettering = { "font-size": 10, "font-weight": "bold", "font-family": "sans-serif", "text-anchor": "middle" };
  target.append(made("g", { class: "masyu-hint", transform: `matrix(${transform})`, ...style, ...lettering }, ...parts));
}

function paintCanvas(context, shapes, transform) {
  context.save();
  context.transform(...transform);
  Object.assign(context, { lineCap: "round", lineJoin: "round", font: "bold 10px sans-serif" });
  Object.assign(context, { textAlign: "center", textBaseline: "alphabetic" });
  for (const { colour, path, width, dashes = [], opacity = 1, label } of shapes) {
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: width ?? 1, globalAlpha: opacity });
    context.setLineDash(dashes);
    context[width ? "stroke" : "fill"](new Path2D(path));
    context.fillStyle = "#fff";
    if (label) context.fillText(label.text, label.at[0], label.at[1] + 3.5);
  }
  context.restore();
}

export function drawHint(target, outcome, { cellSize = CELL, left = 0, top = 0, depth = 3, colours = {} } = {}) {
  if (target?.namespaceURI !== SVG && !target?.fillText) {
    throw new TypeError("drawHint draws in an SVG element, or on a canvas's 2D context");
  }
  const shapes = shapesOf(outcome, depth)
    .filter((shape) => shape.path)
    .map((shape) => ({ ...shape, colour: colours[shape.role] ?? COLOURS[shape.role] }));
  const scale = cellSize / CELL;
  (target.fillText ? paintCanvas : paintSvg)(target, shapes, [scale, 0, 0, scale, left, top]);
}
