// The player's preferences, and their form.

import { $, html } from "./dom.js";
import { hasThemes, inLightTheme } from "./parts.js";
import { Slot } from "./store.js";
import { LANGUAGES, useLanguage } from "./words.js";

const spoken = navigator.language.split("-")[0];
const DEFAULTS = {
  sound: true,
  flags: true,
  clock: true,
  linesOnly: true,
  automaticCrosses: false,
  pathColours: false,
  shading: false,
  hints: "5",
  language: LANGUAGES.some(({ tag }) => tag === spoken) ? spoken : "en",
  theme: "system",
};

const form = $("settings").querySelector("form");
const propertyOf = (name) => (typeof DEFAULTS[name] === "boolean" ? "checked" : "value");
form.elements.language.append(...LANGUAGES.map(({ tag, name }) => html("option", { value: tag, lang: tag }, name)));

function isOffered(name, value) {
  const options = form.elements[name].options;
  return options ? [...options].some((option) => option.value === value) : typeof value === "boolean";
}

const slot = new Slot("settings", (stored) =>
  Object.keys(DEFAULTS).every((name) => !(name in stored) || isOffered(name, stored[name])),
);

export const settings = {};
export const hintAllowance = () => (settings.hints === "unlimited" ? null : Number(settings.hints));

function adopt(values) {
  Object.assign(settings, DEFAULTS, values);
  for (const name of Object.keys(DEFAULTS)) form.elements[name][propertyOf(name)] = settings[name];
  document.documentElement.dataset.theme = hasThemes() ? settings.theme : "light";
  useLanguage(settings.language);
}

/** The listener is told whether the change was made in this tab. */
export function watchSettings(listener) {
  form.onchange = ({ target }) => {
    adopt({ ...settings, [target.name]: target[propertyOf(target.name)] });
    slot.write(settings);
    listener(true);
  };
  slot.onChange(() => {
    adopt(slot.read());
    listener(false);
  });
}

adopt(slot.read());

if (!hasThemes()) {
  form.elements.theme.closest("label").hidden = true;
  for (const name of ["colours", "board"]) {
    const adoptSheet = async (response) => document.adoptedStyleSheets.push(await new CSSStyleSheet().replace(inLightTheme(await response.text())));
    fetch(`static/${name}.css`).then(adoptSheet);
  }
}
