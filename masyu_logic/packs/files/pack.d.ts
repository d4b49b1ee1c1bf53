/** A row and a column, from 0. */
export type Cell = [number, number];
/** Two neighbouring cells. */
export type Edge = [Cell, Cell];

/** The parsed JSON of a file that `masyu pack` wrote. Do not change it after its first use. */
export interface Pack {
  readonly format: string;
  readonly version: number;
  /** The puzzle's ID, which is also the file's name. */
  readonly id: string;
  /** The pearls: "W", "B" and "." for each cell. */
  readonly rows: readonly string[];
  /** The first is the default. */
  readonly languages: readonly { readonly tag: string }[];
}

export interface Position {
  lines?: readonly Edge[];
  crosses?: readonly Edge[];
  /** If given, they must be the pack's. */
  rows?: readonly string[];
}

export interface Options {
  /** Among hints that are about as easy, one near this is chosen. */
  lastMove?: Edge | Cell | null;
  /** A tag such as "ja" or "en-GB". If the pack lacks it, its first language is used. */
  language?: string;
}

/** Places that play one role in a frame, such as "focus", "fact", "supposed", "wrong" or "move". */
export interface Mark {
  role: string;
  cells?: Cell[];
  lines?: Edge[];
  crosses?: Edge[];
  /** Each is the top left corner of this cell. */
  corners?: Cell[];
}

/** One sentence, with everything to draw while it is read. */
export interface Frame {
  text: string;
  message: { key: string; args: Record<string, unknown> };
  marks: Mark[];
  technique?: string;
  name?: string;
}

export interface Hint {
  kind: "hint";
  /** The lines to draw: at least one, and none that is drawn already. */
  lines: Edge[];
  /** Always empty, as every hint of a pack draws a line. */
  crosses: Edge[];
  /** The code of the hardest step, whose `name`, `cost` and `focus` follow. */
  technique: string;
  name: string;
  cost: number;
  focus: Cell;
  /** Where to look, in words. */
  look: string;
  /** The key idea and the move, in at most 200 characters. */
  summary: string;
  /** The last one holds the move. */
  frames: Frame[];
  language: string;
}

export interface Mistake {
  kind: "mistake";
  /** The marks to take back. */
  lines: Edge[];
  crosses: Edge[];
  text: string;
  frames: Frame[];
  language: string;
}

export interface Solved {
  kind: "solved";
  text: string;
  language: string;
}

/** The techniques that the pack was made with found no move here. */
export interface Stuck {
  kind: "stuck";
  /** A line of the solution, given without a reason. */
  reveal: Edge;
  text: string;
  language: string;
}

export type Answer = Hint | Mistake | Solved | Stuck;

/**
 * The next hint in a position, or its mistakes, or that it is solved.
 *
 * @throws {PackError} The pack cannot be read.
 * @throws {RangeError} The position or the last move is not on the pack's board.
 */
export function hint(pack: Pack, position?: Position, options?: Options): Answer;

export class PackError extends Error {
  readonly code: "not_a_pack" | "newer" | "damaged";
}
