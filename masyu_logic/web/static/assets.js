// The wording and the board's styles. In the one-file masyu-board.js, constants take this module's place.

const textOf = async (url) => (await fetch(url)).text();
const sheets = ["colours.css", "board.css", "parts.css"].map((name) => new URL(name, import.meta.url));
const [words, ...texts] = await Promise.all(["words.json", ...sheets].map(textOf));

export const WORDS = JSON.parse(words);
export const STYLES = texts.join("");
