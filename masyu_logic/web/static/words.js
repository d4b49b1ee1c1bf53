// The page's wording. It is the "page." keys of the library's language files, and needs no engine.

import { WORDS } from "./assets.js";

const FORMS = ["zero", "one", "two", "few", "many"];
let language = "en";

export const LANGUAGES = Object.keys(WORDS).map((tag) => ({ tag, name: WORDS[tag]["language.name"] }));

/** The language for a tag such as ja-JP, or else English. */
export const languageFor = (tag) => [tag, tag.split("-")[0].toLowerCase(), "en"].find((one) => Object.hasOwn(WORDS, one));

/** A function from a key to its text. A `count` fills {n}, and chooses among the plural forms as the library does. */
export const wordsIn = (tag) => (key, values = {}) => {
  const table = WORDS[tag];
  const fits = (form) => table[`${key}#${form}`] && new RegExp(`^(?:${table[`plural.${form}`]})$`).test(values.count);
  const form = FORMS.find(fits);
  const template = table[form ? `${key}#${form}` : key];
  if (template === undefined) throw new Error(`no wording for ${key}`);
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name === "n" ? "count" : name]);
};

/** In the language of the game's page. Each board has a `t` of its own. */
export const t = (key, values) => wordsIn(language)(key, values);

/** Elements name their text in data-t, their tooltip in data-tip and their unseen name in data-name. */
export function translate(root, say = t) {
  for (const node of root.querySelectorAll("[data-t]")) node.textContent = say(node.dataset.t);
  for (const node of root.querySelectorAll("[data-tip]")) node.title = say(node.dataset.tip);
  for (const node of root.querySelectorAll("[data-name]")) node.setAttribute("aria-label", say(node.dataset.name));
}

export function useLanguage(tag) {
  language = document.documentElement.lang = tag;
  translate(document);
}

/** An element's attributes and text, for one that must follow a change of language. */
export const worded = (key, attributes = {}) => [{ ...attributes, "data-t": key }, t(key)];
