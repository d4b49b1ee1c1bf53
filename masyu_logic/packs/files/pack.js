// Reads the hint packs that `masyu pack` writes. It looks proofs up, and knows no technique.
// The manual's page "Hint packs" gives the format and this algorithm.

const VERSION = 1;

/** A pack that is damaged, or newer than this reader. */
export class PackError extends Error {
  constructor(code, message) {
    super(message);
    this.name = "PackError";
    this.code = code;
  }
}

/** The next hint in a position, or its mistakes, or that it is solved. */
export function hint(pack, position = {}, { lastMove, language } = {}) {
  const { board, solution } = open(pack);
  if (typeof position !== "object" || !position || Array.isArray(position)) {
    throw new RangeError("A position is an object, such as { lines: [[[0,0],[0,1]]], crosses: [] }.");
  }
  if (position.rows && String(position.rows) !== String(pack.rows)) {
    throw new RangeError("The position's rows are not those of this pack. Is the puzzle rotated or reflected?");
  }
  const [lines, crosses] = ["lines", "crosses"].map((kind) => board.readEdges(position[kind] ?? [], kind));
  const near = lastMove == null ? [] : board.readMove(lastMove);
  const words = wordsFor(pack, language);
  const answer = (kind, details) => ({ kind, ...details, language: words.tag });

  const wrongLines = [...lines].filter((edge) => !solution.has(edge));
  const wrongCrosses = [...crosses].filter((edge) => solution.has(edge));
  if (wrongLines.length || wrongCrosses.length) return answer("mistake", mistake(board, words, wrongLines, wrongCrosses));
  if (lines.size === solution.size) return answer("solved", { text: words.solved });

  const distance = (cell) => (near.length ? Math.min(...near.map((other) => board.distance(cell, other))) : 0);
  const found = choose(pack.proofs, board, lines, crosses, distance);
  if (found) return answer("hint", tell(pack, board, words, found, lines));
  const left = pack.solution.filter((edge) => !lines.has(edge));
  const reveal = board.edge(left.reduce((best, edge) => (distance(edge >> 1) < distance(best >> 1) ? edge : best)));
  return answer("stuck", { reveal, text: say(words, words.reveal, reveal) });
}

function choose(proofs, board, lines, crosses, distance) {
  const degrees = new Uint8Array(board.size);
  for (const edge of lines) for (const cell of board.ends(edge)) degrees[cell]++;
  const isShut = (edge) => crosses.has(edge) || board.ends(edge).some((cell) => degrees[cell] === 2);
  let best = null;
  for (const proof of proofs) {
    if (best && proof.level > best.rank[0]) continue;
    for (const at of proof.at) {
      const isDrawn = (offset) => lines.has(2 * at + offset);
      if (proof.draws.every(isDrawn) || !proof.lines.every(isDrawn)) continue;
      if (!proof.crosses.every((offset) => crosses.has(2 * at + offset))) continue;
      const begun = proof.draws.some(isDrawn) || proof.rules_out.some((offset) => isShut(2 * at + offset));
      const rank = [proof.level, Number(begun), proof.weight + distance(at)];
      if (!best || (rank[0] - best.rank[0] || rank[1] - best.rank[1] || rank[2] - best.rank[2]) < 0) {
        best = { proof, at, rank };
      }
    }
  }
  return best;
}

function tell(pack, board, words, { proof, at }, lines) {
  const cells = (offsets) => offsets.map((offset) => board.cell(at + offset));
  const edges = (offsets) => offsets.map((offset) => board.edge(2 * at + offset));
  const frames = proof.frames.map(({ sentence, marks }) => {
    const { technique, message } = pack.sentences[sentence];
    return {
      text: words.sentences[sentence],
      message: JSON.parse(JSON.stringify(message)),
      marks: marks.map((mark) => ({
        role: mark.role,
        ...(mark.cells && { cells: cells(mark.cells) }),
        ...(mark.lines && { lines: edges(mark.lines) }),
        ...(mark.crosses && { crosses: edges(mark.crosses) }),
        ...(mark.corners && { corners: cells(mark.corners) }),
      })),
      technique,
      name: words.techniques[technique],
    };
  });
  return {
    lines: edges(proof.draws.filter((offset) => !lines.has(2 * at + offset))),
    crosses: [],
    technique: proof.technique,
    name: words.techniques[proof.technique],
    cost: proof.cost,
    focus: board.cell(at),
    look: say(words, words.look, cells([0])),
    summary: say(words, words.summaries[proof.summary], cells(proof.names)),
    frames,
  };
}

function mistake(board, words, ...wrong) {
  const [lines, crosses] = wrong.map((edges) => edges.sort((a, b) => a - b).map((edge) => board.edge(edge)));
  const n = lines.length + crosses.length;
  const text = n === 1 ? words.mistake : words.mistakes;
  const mark = { role: "wrong", ...(lines.length && { lines }), ...(crosses.length && { crosses }) };
  return { lines, crosses, text, frames: [{ text, message: { key: "frame.mistake", args: { n } }, marks: [mark] }] };
}

// Words

const FIELD = /\{\{|\{([0-9]+)\}/g;

function fill(template, values) {
  return template.replace(FIELD, (_, place) => (place ? values[Number(place)] : "{"));
}

function say(words, template, cells) {
  return fill(template, cells.map(([row, column]) => fill(words.cell, [row + 1, column + 1])));
}

function wordsFor({ languages }, language) {
  const parts = String(language ?? "").toLowerCase().split(/[-_]/);
  for (; parts.length; parts.pop()) {
    const found = languages.find(({ tag }) => tag.toLowerCase() === parts.join("-"));
    if (found) return found;
  }
  return languages[0];
}

// Places

/** Turns the pack's numbers into cells and edges, and a caller's cells and edges into numbers. */
class Board {
  constructor(rows) {
    this.height = rows.length;
    this.width = rows[0].length;
    this.stride = this.width + 1;
    this.size = this.height * this.stride;
  }

  cell(number) {
    return [Math.floor(number / this.stride), number % this.stride];
  }

  ends(edge) {
    return [edge >> 1, (edge >> 1) + (edge & 1 ? this.stride : 1)];
  }

  edge(number) {
    return this.ends(number).map((cell) => this.cell(cell));
  }

  distance(one, other) {
    const [a, b] = [this.cell(one), this.cell(other)];
    return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
  }

  hasCell(number) {
    return number >= 0 && number < this.size && number % this.stride < this.width;
  }

  hasEdge(number) {
    const cell = Math.floor(number / 2);
    return this.hasCell(cell) && this.hasCell(cell + (number % 2 ? this.stride : 1));
  }

  readCell(cell) {
    const [row, column] = Array.isArray(cell) && cell.length === 2 && cell.every(Number.isInteger) ? cell : [];
    if (row >= 0 && row < this.height && column >= 0 && column < this.width) return row * this.stride + column;
    throw new RangeError(`${JSON.stringify(cell)} is not a [row, column] on the ${this.width}x${this.height} board.`);
  }

  readEdge(edge) {
    if (Array.isArray(edge) && edge.length === 2 && Array.isArray(edge[0])) {
      const [a, b] = [this.readCell(edge[0]), this.readCell(edge[1])];
      const gap = Math.abs(a - b);
      if (gap === 1 || gap === this.stride) return 2 * Math.min(a, b) + Number(gap !== 1);
    }
    throw new RangeError(`${JSON.stringify(edge)} is not an edge: two neighbouring cells, such as [[0,0],[0,1]].`);
  }

  readEdges(edges, kind) {
    if (!Array.isArray(edges)) throw new RangeError(`The position's ${kind} are not an array of edges.`);
    return new Set(edges.map((edge) => this.readEdge(edge)));
  }

  readMove(move) {
    return Array.isArray(move[0]) ? this.ends(this.readEdge(move)) : [this.readCell(move)];
  }
}

// Checking a pack

const opened = new WeakMap();

const isText = (value) => typeof value === "string";
const isList = (value, test) => Array.isArray(value) && value.every(test);
const isIndex = (value, list) => Number.isInteger(value) && value >= 0 && value < list.length;
const isTemplate = (value, fields) =>
  isText(value) && (value.match(FIELD) ?? []).every((field) => field === "{{" || Number(field.slice(1, -1)) < fields);

function need(sound, part) {
  if (!sound) throw new PackError("damaged", `This pack is damaged, in ${part}. Write it again with masyu pack.`);
}

/** The whole pack is checked at its first use, so that damage does not wait for the middle of a game. */
function open(pack) {
  if (opened.has(pack)) return opened.get(pack);
  if (pack?.format !== "masyu-pack") {
    throw new PackError("not_a_pack", "This is not a hint pack. Pass the parsed JSON of a file that masyu pack wrote.");
  }
  const { version, rows, languages, sentences, proofs } = pack;
  need(Number.isInteger(version) && version > 0, "its version");
  if (version > VERSION) {
    throw new PackError("newer", `This pack is version ${version}, and this reader knows ${VERSION}. Use the pack.js written with it.`);
  }
  need(isText(pack.id), "its ID");
  need(isList(rows, (row) => isText(row) && /^[.WB]+$/.test(row) && row.length === rows[0].length) && rows.length, "its rows");
  const board = new Board(rows);
  need(isLoop(board, pack.solution), "its solution");
  const solution = new Set(pack.solution);
  need(isList(sentences, (one) => isText(one?.technique) && isText(one.message?.key)), "its sentences");
  need(isList(languages, (words) => isWording(words, sentences)) && languages.length, "its languages");
  need(Array.isArray(proofs), "its proofs");
  const places = placesOf(board, solution);
  const damaged = proofs.findIndex((proof) => !isProof(proof, pack, places));
  need(damaged < 0, `proof ${damaged}`);
  opened.set(pack, { board, solution });
  return opened.get(pack);
}

function isLoop(board, edges) {
  const isNext = (edge, place) => Number.isInteger(edge) && board.hasEdge(edge) && !(edge <= edges[place - 1]);
  if (!isList(edges, isNext) || !edges.length) return false;
  const degrees = new Uint8Array(board.size);
  for (const edge of edges) for (const cell of board.ends(edge)) degrees[cell]++;
  return degrees.every((degree) => degree === 0 || degree === 2);
}

function isWording(words, sentences) {
  return (
    isText(words?.tag) &&
    [words.solved, words.mistake, words.mistakes].every(isText) &&
    isTemplate(words.cell, 2) &&
    isTemplate(words.look, 1) &&
    isTemplate(words.reveal, 2) &&
    isList(words.summaries, isText) &&
    isList(words.sentences, isText) &&
    words.sentences.length === sentences.length &&
    sentences.every(({ technique }) => isText(words.techniques?.[technique]))
  );
}

/** For each kind of place, a table of the numbers that are one, and how many numbers a cell has. */
function placesOf(board, solution) {
  const kind = (scale, test) => {
    const table = new Uint8Array(scale * (board.size + board.stride));
    for (let number = 0; number < table.length; number++) table[number] = test(number);
    return { scale, table };
  };
  return {
    corner: kind(1, () => true),
    cell: kind(1, (cell) => board.hasCell(cell)),
    edge: kind(2, (edge) => board.hasEdge(edge)),
    line: kind(2, (edge) => solution.has(edge)),
    cross: kind(2, (edge) => board.hasEdge(edge) && !solution.has(edge)),
  };
}

/** Whether these are places of this kind, from each of the origins. */
function fit(offsets, origins, { scale, table }) {
  if (!Array.isArray(offsets)) return false;
  for (let i = 0; i < offsets.length; i++) {
    if (!Number.isInteger(offsets[i])) return false;
    for (let j = 0; j < origins.length; j++) if (!table[scale * origins[j] + offsets[i]]) return false;
  }
  return true;
}

function isProof(proof, { languages, sentences }, { corner, cell, edge, line, cross }) {
  const at = proof?.at;
  const isMark = (mark) =>
    isText(mark?.role) &&
    (mark.cells === undefined || fit(mark.cells, at, cell)) &&
    (mark.corners === undefined || fit(mark.corners, at, corner)) &&
    (mark.lines === undefined || fit(mark.lines, at, mark.role === "move" ? line : edge)) &&
    (mark.crosses === undefined || fit(mark.crosses, at, edge));
  return (
    fit(at, [0], cell) &&
    [proof.cost, proof.level, proof.weight].every(Number.isInteger) &&
    fit(proof.lines, at, line) &&
    fit(proof.draws, at, line) &&
    proof.draws.length > 0 &&
    fit(proof.crosses, at, cross) &&
    fit(proof.rules_out, at, cross) &&
    fit(proof.names, at, cell) &&
    isList(proof.frames, (frame) => isIndex(frame?.sentence, sentences) && isList(frame.marks, isMark)) &&
    proof.frames.length > 0 &&
    isText(proof.technique) &&
    languages.every(
      ({ techniques, summaries }) =>
        isText(techniques?.[proof.technique]) &&
        isIndex(proof.summary, summaries) &&
        isTemplate(summaries[proof.summary], proof.names.length),
    )
  );
}
