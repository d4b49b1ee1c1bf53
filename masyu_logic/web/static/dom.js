// Small helpers for building the page. Text always goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function button(label, action) {
  const node = html("button", { type: "button" }, ...[label].flat());
  node.onclick = action;
  return node;
}

/** Screen readers repeat a live region whenever it is written to, so leave it alone if it is right. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const setText = (id, text) => write($(id), text);

/** A cell's name, such as r4c5, keeps its small letter. */
export const capitalised = (text) => text.replace(/^[a-z](?!\d)/, (letter) => letter.toUpperCase());

export function clockText(seconds) {
  const whole = Math.floor(seconds);
  const pad = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(whole % 60)}`;
}

export const saveFile = (name, blob) => html("a", { href: URL.createObjectURL(blob), download: name }).click();
export const download = (name, json) => saveFile(name, new Blob([json], { type: "application/json" }));

export function onSubmit(id, action) {
  $(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action(Object.fromEntries(new FormData($(id))));
  });
}
