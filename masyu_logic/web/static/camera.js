// Zooming and panning a board inside its frame. The rim numbers stay at the frame's edge.

import { svg } from "./dom.js";
import { CELL } from "./frames.js";

// In pixels.
const RIM = 19;
const MARGIN = 9;
const LARGEST_CELL = 104;
const READABLE_CELL = 28;
const ROOMY_CELL = 44;

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** Sizes and places are pairs, down and then across, as cells are. Fires "change". */
export class Camera extends EventTarget {
  #frame;
  #board;
  #rim = svg("svg", { class: "rim", "aria-hidden": true });
  #cells = [1, 1];
  #size = [0, 0];
  /** A cell's side in pixels, and where the board's top left corner is in the frame. */
  #cell = 0;
  #origin = [0, 0];
  #wanted = null;

  constructor(frame, board) {
    super();
    this.#frame = frame;
    this.#board = board;
    frame.classList.add("frame");
    frame.append(this.#rim);
    new ResizeObserver(() => this.#measure()).observe(frame);
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get #room() {
    return this.#size.map((side) => side - RIM - MARGIN);
  }

  get #fitted() {
    return clamp(Math.min(...this.#room.map((side, axis) => side / this.#cells[axis])), 1, LARGEST_CELL);
  }

  get isZoomed() {
    return this.#cell > this.#fitted + 0.01;
  }

  get canZoomIn() {
    return this.#cell < LARGEST_CELL;
  }

  get isCramped() {
    return this.#fitted < ROOMY_CELL;
  }

  /** Whether a pointer is on the rim numbers, which hide the cells under them. */
  isOnRim(pointer) {
    return this.#pointOf(pointer).some((value) => value < RIM);
  }

  #pointOf({ clientX, clientY }) {
    const { top, left } = this.#frame.getBoundingClientRect();
    return [clientY - top, clientX - left];
  }

  #measure() {
    const wasZoomed = this.isZoomed;
    const { height, width } = this.#frame.getBoundingClientRect();
    if (!height) return;
    this.#size = [height, width];
    this.#set(wasZoomed ? this.#cell : 0, this.#origin);
    if (this.#wanted) this.reveal(...this.#wanted);
  }

  fit({ height, width } = {}) {
    if (height) this.#cells = [height, width];
    this.#cell = 0;
    this.#wanted = null;
    this.#measure();
  }

  /** Zoom about a pointer, or else about the middle. */
  zoom(factor, pointer) {
    const point = pointer ? this.#pointOf(pointer) : this.#size.map((side) => side / 2);
    const cell = clamp(this.#cell * factor, this.#fitted, LARGEST_CELL);
    this.#set(cell, point.map((at, axis) => at - ((at - this.#origin[axis]) * cell) / this.#cell));
  }

  pan(by) {
    this.#set(this.#cell, this.#origin.map((at, axis) => at + by[axis]));
  }

  #wheel(event) {
    event.preventDefault();
    const [down, across] = [event.deltaY, event.deltaX].map((delta) => delta * (event.deltaMode ? 30 : 1));
    if (event.shiftKey || Math.abs(across) > Math.abs(down)) this.pan([0, -(across || down)]);
    // A trackpad's pinch arrives as small turns of the wheel, with Ctrl.
    else this.zoom(Math.exp(-clamp(down * (event.ctrlKey ? 4 : 1), -120, 120) / 400), event);
  }

  /**
   * Bring cells into view: all of them if they fit at a readable size, else the chief ones, else the first.
   * With `enlarge`, a board too small to read is zoomed in.
   */
  reveal({ all, chief = all }, enlarge = false) {
    if (!all.length) return;
    // A frame in a closed dialog has no size yet.
    this.#wanted = this.#frame.offsetHeight ? null : [{ all, chief }, enlarge];
    if (this.#wanted) return;
    const boxOf = (cells) => [0, 1].map((axis) => cells.map((cell) => cell[axis])).map((values) => [Math.min(...values) - 0.3, Math.max(...values) + 1.3]);
    const sideFor = (box) => Math.max(this.#fitted, Math.min(...box.map(([low, high], axis) => this.#room[axis] / (high - low))));
    const least = Math.min(this.#cell, 0.7 * READABLE_CELL);
    const box = [all, chief, chief.slice(0, 1)].map(boxOf).find((one, index) => index === 2 || sideFor(one) >= least);
    const isTiny = enlarge && this.#cell < 0.8 * READABLE_CELL;
    const cell = Math.min(sideFor(box), isTiny ? READABLE_CELL : this.#cell);
    const origin = box.map(([low, high], axis) => {
      const [least, most] = [RIM - low * cell, this.#size[axis] - MARGIN - high * cell];
      const near = clamp(this.#origin[axis], least, most);
      // The pen nudges the view along; anything else that is out of view comes to the middle.
      return cell === this.#cell && (!enlarge || near === this.#origin[axis]) ? near : (least + most) / 2;
    });
    this.#set(cell, origin);
  }

  #set(wanted, origin) {
    const cell = (this.#cell = clamp(wanted, this.#fitted, LARGEST_CELL));
    this.#origin = origin.map((at, axis) => {
      const spare = this.#room[axis] - cell * this.#cells[axis];
      return spare >= 0 ? RIM + spare / 2 : clamp(at, RIM + spare, RIM);
    });
    const [top, left, height, width] = [...this.#origin.map((at) => -at), ...this.#size].map((pixels) => (pixels * CELL) / cell);
    this.#board.element.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    this.#drawRim();
    this.dispatchEvent(new Event("change"));
  }

  #drawRim() {
    const cell = this.#cell;
    const every = Math.ceil(12 / cell);
    const [top, left] = this.#origin.map((at) => Math.max(0, at - RIM));
    const numbers = (axis) =>
      Array.from({ length: this.#cells[axis] }, (_, index) => [index + 1, this.#origin[axis] + (index + 0.5) * cell])
        .filter(([number, at]) => number % every === 0 && at > RIM && at < this.#size[axis])
        .map(([number, at]) => svg("text", axis ? { x: at, y: top + RIM / 2 - 1 } : { x: left + RIM / 2 - 1, y: at }, number));
    const covers = [{ width: "100%", height: RIM - 1 }, { width: RIM - 1, height: "100%" }].filter((_, axis) => this.#origin[axis] < RIM - 0.5);
    this.#rim.style.fontSize = `${clamp(0.5 * cell, 8.5, 13)}px`;
    this.#rim.replaceChildren(...covers.map((cover) => svg("rect", cover)), ...numbers(0), ...numbers(1));
  }
}

/**
 * Two fingers zoom and pan, and so does a drag on the rim or with the middle button. `onGesture` is called as
 * one begins. Returns a function that says whether one is going on.
 */
export function watchGestures(element, camera, onGesture = () => {}) {
  const pointers = new Map();
  let isMoving = false;
  const shape = () => {
    const [a, b = a] = pointers.values();
    const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, spread };
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    element.setPointerCapture(event.pointerId);
    isMoving = pointers.size > 1 || event.button === 1 || camera.isOnRim(event);
    if (isMoving) onGesture();
  });
  element.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = shape();
    pointers.set(event.pointerId, event);
    if (!isMoving) return;
    const after = shape();
    if (before.spread && after.spread) camera.zoom(after.spread / before.spread, before);
    camera.pan([after.clientY - before.clientY, after.clientX - before.clientX]);
  });
  // Otherwise a quick stroke counts as a fling, and the browser spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
  for (const type of ["pointerup", "pointercancel"]) element.addEventListener(type, (event) => pointers.delete(event.pointerId));
  return () => isMoving;
}
