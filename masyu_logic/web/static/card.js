// A card that shows frames one at a time, with a key to what the board draws for each.

import { edgesOf } from "./advice.js";
import { $, html, svg, write } from "./dom.js";
import { t, translate } from "./words.js";

const dash = (kind) => svg("path", { class: kind, d: "M4,10H24" });
const dot = (kind, r) => svg("circle", { class: kind, cx: 14, cy: 10, r });
const any = (marks) => marks && edgesOf(marks).length > 0;
const hasShade = (colour) => ({ route }) => route?.some((stop) => stop.colour === colour);

const KEY = [
  ["focus", ({ focus, clash }) => focus && !clash, () => dot("spot", 8)],
  ["clash", ({ clash }) => clash, () => dot("spot clash", 8)],
  ["facts", ({ because }) => any(because) || because?.pearls?.length, () => dot("lit", 8)],
  ["region", ({ region }) => region?.length, () => svg("rect", { class: "region", x: 5, y: 1, width: 18, height: 18 })],
  ["supposed", ({ supposed }) => any(supposed), () => dash("supposed pencilled")],
  ["tried", ({ tried }) => any(tried), () => dash("tried pencilled")],
  ["concluded", ({ concluded }) => any(concluded), () => dash("concluded pencilled")],
  ["wrong", ({ mistaken }) => any(mistaken), () => dot("refused-key", 7)],
  ["walk", ({ route }) => route?.length, () => dash("route")],
  ...["outside", "inside", "a", "b"].map((colour) => [colour, hasShade(colour), () => dot(`shade ${colour}`, 5)]),
];

export class Card {
  #parts;
  #step = 0;
  #key = "";

  /** `turnTo` is called with the number of the frame that the player asks for. */
  constructor(element, turnTo) {
    this.element = element;
    element.classList.add("card");
    element.append($("card-parts").content.cloneNode(true));
    translate(element);
    this.#parts = Object.fromEntries([...element.querySelectorAll("[data-part]")].map((node) => [node.dataset.part, node]));
    // The game's own card is the one that keys and gamepads work.
    if (element.id) for (const [name, node] of Object.entries(this.#parts)) node.id = name;
    this.#parts["step-back"].onclick = () => turnTo(this.#step - 1);
    this.#parts["step-on"].onclick = () => turnTo(this.#step + 1);
  }

  show(frame, step = 0, count = 1) {
    const { tone = "", code = "", title, lead, note = "" } = frame;
    const text = lead ? `${lead}\n${frame.text}` : frame.text;
    const parts = this.#parts;
    if (parts["card-text"].textContent !== text) parts["card-body"].scrollTop = 0;
    this.#step = step;
    this.element.dataset.tone = tone;
    parts["card-code"].hidden = !code;
    parts["card-name"].disabled = !code;
    parts["card-name"].dataset.technique = code;
    write(parts["card-code"], code);
    write(parts["card-title"], title);
    write(parts["card-text"], text);
    write(parts["card-note"], note);
    write(parts["step-count"], `${step + 1} / ${count}`);
    parts.stepper.hidden = count < 2;
    parts["step-back"].disabled = step === 0;
    parts["step-on"].disabled = step >= count - 1;
    this.#showKey(KEY.filter(([, isDrawn]) => isDrawn(frame)).map(([name, , sample]) => [t(`key.${name}`), sample]));
  }

  #showKey(entries) {
    const key = String(entries.map(([label]) => label));
    if (key === this.#key) return;
    this.#key = key;
    const item = ([label, sample]) => html("li", {}, svg("svg", { class: "board", viewBox: "0 0 28 20", "aria-hidden": true }, sample()), label);
    this.#parts["card-key"].replaceChildren(...entries.map(item));
  }
}
