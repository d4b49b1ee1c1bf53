// The page's wording. It is the "page." keys of the library's language files, and needs no engine.

const tables = await (await fetch("words.json")).json();
const FORMS = ["zero", "one", "two", "few", "many"];
let language = "en";

export const LANGUAGES = Object.keys(tables).map((tag) => ({ tag, name: tables[tag]["language.name"] }));

/** The text for a key. A `count` fills {n}, and chooses among the plural forms as the library does. */
export function t(key, values = {}) {
  const table = tables[language];
  const fits = (form) => table[`${key}#${form}`] && new RegExp(`^(?:${table[`plural.${form}`]})$`).test(values.count);
  const form = FORMS.find(fits);
  const template = table[form ? `${key}#${form}` : key];
  if (template === undefined) throw new Error(`no wording for ${key}`);
  return template.replace(/\{(\w+)\}/g, (_, name) => values[name === "n" ? "count" : name]);
}

/** Elements name their text in data-t, their tooltip in data-tip and their unseen name in data-name. */
export function translate(root) {
  for (const node of root.querySelectorAll("[data-t]")) node.textContent = t(node.dataset.t);
  for (const node of root.querySelectorAll("[data-tip]")) node.title = t(node.dataset.tip);
  for (const node of root.querySelectorAll("[data-name]")) node.setAttribute("aria-label", t(node.dataset.name));
}

export function useLanguage(tag) {
  language = document.documentElement.lang = tag;
  translate(document);
}

/** An element's attributes and text, for one that must follow a change of language. */
export const worded = (key, attributes = {}) => [{ ...attributes, "data-t": key }, t(key)];
