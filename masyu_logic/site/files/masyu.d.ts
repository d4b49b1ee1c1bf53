export interface LoadOptions {
  /** Where a copy of this package is served, if the bundler does not carry its files along. */
  base?: string | URL;
  /** Called as the engine downloads, with the share that has arrived, from 0 to 1. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

export interface CallOptions {
  /** Aborting it rejects the call at once, and stops the work. */
  signal?: AbortSignal;
}

export interface Masyu extends Routes {
  /** The release of masyu-logic. */
  readonly version: string;
  /** Any route by its path, such as "game/play". */
  call(route: string, request?: object, options?: CallOptions): Promise<unknown>;
  /** Stop the workers and free their memory. Calls in progress are rejected. */
  close(): void;
}

/** Download and start the engine. It runs in workers, so no call blocks the page. */
export function load(options?: LoadOptions): Promise<Masyu>;

/** A request that failed, with what the service would have answered. */
export class MasyuError extends Error {
  /** A stable code, such as "bad_input". */
  readonly code: string;
  /** The HTTP status that the service gives this error. */
  readonly status: number;
  readonly problem: Problem;
}

/** A message in the words of a table such as `masyu.wording` gives. Keys it lacks come from `fallback`. */
export function renderMessage(message: Message, wording: Wording, fallback?: Wording): string;

export interface DrawOptions {
  /** The side of a cell, in the target's units. Default: 40. */
  cellSize?: number;
  /** The board's top left corner. Default: 0. */
  left?: number;
  top?: number;
  /** 1 shows where to look, 2 the reason, and 3 the move too. Default: 3. */
  depth?: 1 | 2 | 3;
  /** Draw only this one of the outcome's frames, from 0, or from -1 at the end. `depth` is then ignored. */
  frame?: number;
  /** The puzzle. With it, a walk that leaves the board is drawn round the rim. */
  grid?: { rows: string[] };
  colours?: {
    [ink in "focus" | "reason" | "known" | "region" | "supposed" | "follows" | "move" | "wrong" | "paper"]?: string;
  };
}

/**
 * Draw an outcome, or one frame or step of a hint, over a board. In an SVG element it replaces the last one drawn,
 * and null removes it. On a canvas, draw the board again first.
 */
export function drawHint(
  target: SVGElement | CanvasRenderingContext2D,
  outcome: Outcome | Frame | Deduction | null,
  options?: DrawOptions,
): void;
