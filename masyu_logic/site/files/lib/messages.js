// Putting a message's key and arguments into words, as the library's Message.render does.

const PLURAL_FORMS = ["zero", "one", "two", "few", "many"];
// What the shipped English table says, for callers who pass only a table of their own.
const BUILT_IN = { cell: "r{row}c{column}", "plural.one": "1" };

const entry = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

function templateOf(key, count, table, fallback) {
  const takes = (form) => {
    const pattern = entry(table, `plural.${form}`) ?? entry(fallback, `plural.${form}`);
    return pattern !== undefined && new RegExp(`^(?:${pattern})$`).test(Math.abs(count));
  };
  const form = Number.isInteger(count) && PLURAL_FORMS.find((form) => entry(table, `${key}#${form}`) && takes(form));
  return entry(table, form ? `${key}#${form}` : key);
}

export function renderMessage({ key, args = {} }, wording, fallback = {}) {
  const others = { ...BUILT_IN, ...fallback };
  const template = templateOf(key, args.n, wording, others) ?? templateOf(key, args.n, others, others) ?? key;
  if (Object.keys(args).length === 0) return template;
  return template.replace(/\{\{|\}\}|\{(\w+)\}/g, (found, name) => {
    if (!name) return found[0];
    if (!Object.hasOwn(args, name)) {
      // The message may have been stored before its template gained this field.
      const unnamed = entry(wording, `unnamed.${name}`) ?? entry(others, `unnamed.${name}`);
      if (unnamed !== undefined) return unnamed;
      throw new Error(`the wording of "${key}" has the field ${found}; its fields are ${Object.keys(args).join(", ")}`);
    }
    let value = args[name];
    if (Array.isArray(value)) value = { key: "cell", args: { row: value[0] + 1, column: value[1] + 1 } };
    return typeof value === "object" ? renderMessage(value, wording, fallback) : String(value);
  });
}
