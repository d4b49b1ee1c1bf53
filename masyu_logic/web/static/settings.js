// The player's preferences, and their form.

import { $ } from "./dom.js";
import { Slot } from "./store.js";

const DEFAULTS = { sound: true, flags: true, clock: true, linesOnly: true, hints: "5", language: "en", theme: "system" };

const form = $("settings").querySelector("form");
const propertyOf = (name) => (typeof DEFAULTS[name] === "boolean" ? "checked" : "value");

function isOffered(name, value) {
  const options = form.elements[name].options;
  return options ? [...options].some((option) => option.value === value) : typeof value === "boolean";
}

const slot = new Slot("settings", "choice of settings", (stored) =>
  Object.keys(DEFAULTS).every((name) => !(name in stored) || isOffered(name, stored[name])),
);

export const settings = {};
export const hintAllowance = () => (settings.hints === "unlimited" ? null : Number(settings.hints));

function adopt(values) {
  Object.assign(settings, DEFAULTS, values);
  for (const name of Object.keys(DEFAULTS)) form.elements[name][propertyOf(name)] = settings[name];
  document.documentElement.dataset.theme = settings.theme;
  $("clock").hidden = !settings.clock;
}

export function watchSettings(listener) {
  form.onchange = ({ target }) => {
    adopt({ ...settings, [target.name]: target[propertyOf(target.name)] });
    slot.write(settings);
    listener();
  };
  slot.onChange(() => adopt(slot.read()));
}

adopt(slot.read());
