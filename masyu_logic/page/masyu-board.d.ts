import type { Edge, Pack } from "./pack.js";

export interface Marks {
  lines?: readonly Edge[];
  crosses?: readonly Edge[];
}

/** Grid JSON. */
export interface Grid extends Marks {
  rows: readonly string[];
}

/** One thing that the player did, as a saved game's history has it. */
export interface GameEvent {
  kind: "move" | "undo" | "redo" | "hint" | "repair" | "solution" | "check" | "pause";
  /** The game's clock, in seconds. */
  time: number | null;
  added?: Marks;
  removed?: Marks;
  /** It goes on with the drag of the move before. */
  extend?: true;
  /** It changed one edge, whose own time and place in the order are known. */
  ordered?: true;
  /** How long a pause lasted. */
  seconds?: number;
  press?: { outcome: "hint" | "mistake" | "stuck"; depth: 1 | 2 | 3; technique: string | null; edges: Edge[] };
}

/** Store it whole, as JSON. It has more keys than these. */
export interface SavedGame {
  id: string;
  grid: Grid;
  elapsed: number;
  hints_used: number;
  history: GameEvent[];
}

/** What the library's `load` gives. */
export interface Engine {
  call(route: string, request?: object): Promise<unknown>;
}

export interface MasyuBoardEventMap extends HTMLElementEventMap {
  move: CustomEvent<GameEvent>;
  hint: CustomEvent<GameEvent>;
  check: CustomEvent<GameEvent>;
  solved: CustomEvent<null>;
}

export class MasyuBoard extends HTMLElement {
  /** The address of a pack. */
  src: string;
  /** A pack itself, in place of `src`. */
  pack: Pack | null;
  /** With no pack: the engine, or the address of the service. */
  engine: Engine | Promise<Engine> | string | null;
  /** The pearls and marks now. Setting it starts a new game. */
  position: Grid | null;
  /** The game so far. Setting it goes on with a saved one. */
  game: SavedGame | null;
  /** Resolves when the latest puzzle is on the board, and rejects if it cannot be opened. */
  readonly ready: Promise<void>;
  /** One press of the hint button: where to look, then each frame, then the move. */
  hint(): Promise<void>;

  addEventListener<Type extends keyof MasyuBoardEventMap>(
    type: Type,
    listener: (this: MasyuBoard, event: MasyuBoardEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "masyu-board": MasyuBoard;
  }
}
