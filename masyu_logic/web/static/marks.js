// Cells, edges, and the marks on a board: geometry only. The rules of Masyu are the engine's.

export const sameCell = (a, b) => a[0] === b[0] && a[1] === b[1];
export const areNeighbours = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) === 1;
export const edgeBetween = (a, b) => (a[0] + a[1] < b[0] + b[1] ? [a, b] : [b, a]);
export const cellName = ([row, column]) => `r${row + 1}c${column + 1}`;

export const DIRECTIONS = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] };

/** Lines and crosses from outside, each with its cells in order. Throws unless all are edges of this drawing's board. */
export function checkedMarks({ lines = [], crosses = [] }, drawing) {
  const isCell = (cell) => Array.isArray(cell) && cell.length === 2 && cell.every(Number.isInteger) && drawing.holds(cell);
  const checked = (edge) => {
    if (Array.isArray(edge) && edge.length === 2 && edge.every(isCell) && areNeighbours(...edge)) return edgeBetween(...edge);
    throw new RangeError(`${JSON.stringify(edge)} is not an edge of this ${drawing.width}x${drawing.height} board.`);
  };
  return { lines: lines.map(checked), crosses: crosses.map(checked) };
}

export class Drawing {
  #marks = new Map();

  /** A grid as the server gave it, under the edits that it has not seen yet. */
  constructor(grid, edits = []) {
    this.rows = grid.rows;
    this.height = grid.rows.length;
    this.width = grid.rows[0].length;
    for (const edit of [grid, ...edits]) {
      for (const edge of edit.erase ?? []) this.#marks.delete(String(edge));
      for (const kind of ["lines", "crosses"]) {
        for (const edge of edit[kind] ?? []) this.#marks.set(String(edge), { kind, edge });
      }
    }
  }

  /** "lines", "crosses" or undefined. */
  markOn(edge) {
    return this.#marks.get(String(edge))?.kind;
  }

  all(kind) {
    return [...this.#marks.values()].filter((mark) => mark.kind === kind).map((mark) => mark.edge);
  }

  /** Whether all these lines and crosses are on it. */
  has(marks) {
    return ["lines", "crosses"].every((kind) => marks[kind].every((edge) => this.markOn(edge) === kind));
  }

  /** The edges that another drawing marks differently. */
  differences(other) {
    const either = new Map([...this.#marks, ...other.#marks]);
    return [...either.values()].map(({ edge }) => edge).filter((edge) => this.markOn(edge) !== other.markOn(edge));
  }

  /** The lines and crosses that another drawing does not have. */
  beyond(other) {
    const own = (kind) => this.all(kind).filter((edge) => other.markOn(edge) !== kind);
    return { lines: own("lines"), crosses: own("crosses") };
  }

  linesAt(cell) {
    return this.edgesAt(cell).filter((edge) => this.markOn(edge) === "lines");
  }

  holds([row, column]) {
    return row >= 0 && column >= 0 && row < this.height && column < this.width;
  }

  pearlOn([row, column]) {
    return { W: "white", B: "black" }[this.rows[row][column]];
  }

  cells() {
    return this.rows.flatMap((text, row) => [...text].map((_, column) => [row, column]));
  }

  edgesAt(cell) {
    return Object.values(DIRECTIONS)
      .map(([down, right]) => [cell[0] + down, cell[1] + right])
      .filter((other) => this.holds(other))
      .map((other) => edgeBetween(cell, other));
  }

  isUnused(cell) {
    return this.edgesAt(cell).every((edge) => this.markOn(edge) === "crosses");
  }
}
