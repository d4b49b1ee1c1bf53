// Drawing a frame's marks. It draws by role, knows no technique, and imports nothing.
// Shapes are SVG path data on cells of 40 units, which a canvas reads too.

export const CELL = 40;
/** The colour of each ink. In SVG, a style sheet can set `color` on the class `masyu-<ink>` instead. */
export const COLOURS = {
  focus: "#e08a00", reason: "#ffc400", known: "#1b2330", region: "#00805e", supposed: "#9a3d8f",
  follows: "#0a68c4", move: "#0a68c4", wrong: "#cc3d00", paper: "#ffffff",
};

const SVG = "http://www.w3.org/2000/svg";
// How far off the board a walk goes when it is round the outside.
const CLEAR = 5;

const corner = ([row, column]) => [column * CELL, row * CELL];
const centre = ([row, column]) => corner([row + 0.5, column + 0.5]);
const middle = ([a, b]) => centre([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
const stamps = (points, shape) => points.map((point) => `M${point}${shape}`).join("");
const discs = (points, r) => stamps(points, `m${-r},0a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0z`);
const diamonds = (points, r) => stamps(points, `m${-r},0l${r},${-r} ${r},${r} ${-r},${r}z`);
const strokes = (edges) => edges.map(([a, b]) => `M${centre(a)}L${centre(b)}`).join("");
const exes = (edges) => stamps(edges.map(middle), "m-4,-4l8,8m0,-8l-8,8");
const along = (edges, across, down) => edges.map((edge) => stamps([middle(edge)], edge[0][0] === edge[1][0] ? across : down)).join("");
const capsules = (edges) => along(edges, "m-11,-11h22a11,11 0 0 1 0,22h-22a11,11 0 0 1 0,-22z", "m11,-11v22a11,11 0 0 1 -22,0v-22a11,11 0 0 1 22,0z");
const zigzags = (edges) => along(edges, "m-20,0h5l2.5,-5 5,10 5,-10 5,10 5,-10 5,10 2.5,-5h5", "m0,-20v5l-5,2.5 10,5 -10,5 10,5 -10,5 10,5 -5,2.5v5");

function burst([x, y]) {
  const spike = (turn) => [Math.cos, Math.sin].map((part) => (turn % 2 ? 24 : 17) * part((turn * Math.PI) / 12));
  return `M${Array.from({ length: 24 }, (_, turn) => spike(turn)).map(([dx, dy]) => [(x + dx).toFixed(1), (y + dy).toFixed(1)]).join(" ")}z`;
}

/** The part of the board that is nearest to each corner. */
const patches = (corners, { width = Infinity, height = Infinity }) => corners.map(corner).map(([x, y]) => {
  const [left, top] = [Math.max(x - CELL / 2, 0), Math.max(y - CELL / 2, 0)];
  return `M${left},${top}H${Math.min(x + CELL / 2, width * CELL)}V${Math.min(y + CELL / 2, height * CELL)}H${left}z`;
}).join("");

export function outline(cells) {
  const within = new Set(cells.map(String));
  const sides = [[-1, 0, "h40"], [1, 0, "m0,40h40"], [0, -1, "v40"], [0, 1, "m40,0v40"]];
  return sides.map(([down, right, side]) => stamps(cells.filter(([r, c]) => !within.has(String([r + down, c + right]))).map(corner), side)).join("");
}

/** Between two corners on the rim, a walk takes the shorter way round the outside. With no size, it leaves a gap there. */
function walk(corners, { width = 0, height = 0 }) {
  const side = (length, at) => Array.from({ length }, (_, index) => at(index));
  const rim = [...side(width, (i) => [0, i]), ...side(height, (i) => [i, width]), ...side(width, (i) => [height, width - i]), ...side(height, (i) => [height - i, 0])];
  const placeOf = (stop) => rim.findIndex((one) => String(one) === String(stop));
  const outside = ([r, c]) => [c * CELL + CLEAR * ((c === width) - (c === 0)), r * CELL + CLEAR * ((r === height) - (r === 0))];
  const leg = (stop, index) => {
    const last = corners[index - 1];
    const [from, to] = [placeOf(last), placeOf(stop)];
    if (from < 0 || to < 0) return (last?.every((at, axis) => Math.abs(at - stop[axis]) <= 1) ? "L" : "M") + corner(stop);
    const ahead = (to - from + rim.length) % rim.length;
    const [way, length] = 2 * ahead <= rim.length ? [1, ahead] : [-1, rim.length - ahead];
    return `L${[...side(length + 1, (gone) => outside(rim.at((from + way * gone) % rim.length))), corner(stop)].join(" ")}`;
  };
  return corners.map(leg).join("");
}

/** A stroke on a casing, so that it shows on the board, on a line and on both pearls. */
const cased = (ink, path, width, dashes) => [{ ink: "paper", path, width: width + 2.5, dashes }, { ink, path, width, dashes }];
const filledSide = ({ corners }) => [{ ink: "region", path: diamonds(corners.map(corner), 8) }];
// Smaller, so that a corner which is on both sides shows both.
const openSide = ({ corners }) => [{ ink: "paper", path: diamonds(corners.map(corner), 5) }, { ink: "region", width: 1.8, path: diamonds(corners.map(corner), 5) }];

// Bottom to top. Each role has a shape of its own, so colour is never needed.
const ROLES = {
  region: ({ cells, corners }, size) => [
    { ink: "region", under: true, opacity: 0.22, path: stamps(cells.map(corner), "h40v40h-40z") + patches(corners, size) },
    { ink: "region", under: true, width: 1.5, path: outline(cells) },
  ],
  walk: ({ corners }, size) => cased("region", walk(corners, size), 3.4, [0.1, 6.5]),
  // A fact that an earlier frame proved is not on the board, so each is drawn as well as lit.
  fact: ({ cells, lines, crosses }) => [
    { ink: "reason", under: true, opacity: 0.6, width: 15, path: strokes(lines) },
    { ink: "reason", under: true, opacity: 0.6, path: discs(crosses.map(middle), 8.5) },
    { ink: "reason", under: true, opacity: 0.9, width: 4.5, path: discs(cells.map(centre), 15) },
    { ink: "known", under: true, width: 3, path: strokes(lines) },
    ...cased("known", exes(crosses), 2),
  ],
  focus: ({ cells, lines, crosses }) => [
    { ink: "focus", width: 3, path: stamps(cells.map(centre), "m-13,-19h26q6,0 6,6v26q0,6 -6,6h-26q-6,0 -6,-6v-26q0,-6 6,-6z") + capsules([...lines, ...crosses]) },
  ],
  clash: ({ cells, corners }) => [
    ...cased("wrong", discs(corners.map(corner), 12), 3),
    { ink: "wrong", under: true, opacity: 0.25, path: cells.map(centre).map(burst).join("") },
    { ink: "wrong", width: 2.2, path: cells.map(centre).map(burst).join("") },
  ],
  inside: filledSide,
  b: filledSide,
  outside: openSide,
  a: openSide,
  supposed: ({ lines, crosses }) => [...cased("supposed", strokes(lines), 4.2, [4.5, 8.8]), ...cased("supposed", exes(crosses), 3)],
  wrong: ({ lines, crosses }) => [
    { ink: "paper", width: 8, path: strokes(lines) },
    ...cased("wrong", zigzags(lines), 3.4),
    { ink: "wrong", path: diamonds(crosses.map(middle), 13) },
    { ink: "paper", width: 2.2, path: exes(crosses) },
  ],
  follows: ({ lines, crosses }) => [
    ...cased("follows", strokes(lines), 4.5),
    { ink: "paper", path: discs(crosses.map(middle), 8) },
    { ink: "follows", width: 2, path: discs(crosses.map(middle), 8) + exes(crosses) },
  ],
  move: ({ lines, crosses }) => [
    ...cased("move", strokes(lines), 7),
    { ink: "move", path: discs(crosses.map(middle), 9) },
    { ink: "paper", width: 2.2, path: exes(crosses) },
  ],
};

/**
 * The shapes of some marks, bottom to top. One with a `width` is stroked, and any other is filled. A board with layers
 * should put those with `under` beneath its own lines and pearls. `size` is its `width` and `height` in cells.
 */
export function shapesOf(marks, size = {}) {
  return Object.entries(ROLES).flatMap(([role, draw]) => {
    const own = marks.filter((mark) => mark.role === role);
    const all = (kind) => own.flatMap((mark) => mark[kind] ?? []);
    // Two walks must not be joined into one.
    const parts = role === "walk" ? own : [{ cells: all("cells"), lines: all("lines"), crosses: all("crosses"), corners: all("corners") }];
    return parts.flatMap((part) => draw(part, size)).filter(({ path }) => path).map((shape) => ({ ...shape, role }));
  });
}

/** An SVG path for a shape. */
export function pathOf({ ink, role, path, width, dashes = [], opacity = 1 }, colours = {}, owner = document) {
  const element = owner.createElementNS(SVG, "path");
  const attributes = {
    class: `masyu-${ink}`, "data-role": role, d: path, color: colours[ink] ?? COLOURS[ink], opacity,
    fill: width ? "none" : "currentColor", stroke: width ? "currentColor" : "none", "stroke-width": width ?? 0,
    "stroke-dasharray": dashes.join(" ") || "none", "stroke-linecap": "round", "stroke-linejoin": "round",
  };
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** The cells that some marks touch. A corner touches the cell below it and to its right, which may be off the board. */
export const cellsOf = (marks) => marks.flatMap(({ cells = [], lines = [], crosses = [], corners = [] }) => [...cells, ...lines.flat(), ...crosses.flat(), ...corners]);

/** An outcome's frames. One is made for what has none: a single step, a line on offer, or an answer of release 1.0 or 1.1. */
export function framesOf(outcome) {
  if (outcome?.frames) return outcome.frames;
  const { kind, text, lines, crosses, focus, reveal, choice, wrong, depths, technique, name } = outcome ?? {};
  if (kind === "mistake") return [{ text, marks: [{ role: "wrong", lines, crosses }] }];
  if (reveal ?? choice) return [{ text, marks: [{ role: "move", lines: [reveal ?? choice] }] }];
  if (!focus) return [];
  const steps = outcome.steps ?? [outcome];
  const grounds = ({ because, region, route = [], supposed, assume, chain = [], contradiction }) => [
    { role: "fact", cells: because.pearls, lines: because.lines, crosses: because.crosses },
    { role: "region", cells: region },
    { role: "walk", corners: route.map((stop) => stop.corner) },
    ...route.map((stop) => ({ role: stop.colour, corners: [stop.corner] })),
    ...[supposed, assume, ...chain].map((made) => ({ role: "supposed", lines: made?.lines, crosses: made?.crosses })),
    { role: "clash", cells: contradiction && [contradiction.focus] },
  ];
  const marks = [{ role: "focus", cells: [focus] }, ...steps.flatMap(grounds), { role: "wrong", ...wrong }, { role: "move", lines, crosses }];
  return [{ text: depths?.[1] ?? text, technique, name, marks: marks.filter((mark) => cellsOf([mark]).length) }];
}
