const byId = (id) => document.getElementById(id);
const packed = Uint8Array.from(atob(byId("data").textContent), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
const { puzzles, names, words } = await new Response(unpacked).json();

const [list, controls, view, bar] = ["cards", "controls", "view", "chosen"].map(byId);
const dialog = document.querySelector("dialog");
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const puzzleOf = new Map();
[...list.children].forEach((card, at) => {
  const puzzle = Object.assign(puzzles[at], { card, at });
  puzzle.text = folded([puzzle.title, puzzle.author, puzzle.id].join("\n"));
  puzzle.total = Object.values(puzzle.work).reduce((total, work) => total + work, 0);
  puzzleOf.set(card, puzzle);
});

const say = (key, fields) => words[key].replace(/\{(\w+)\}/g, (_, name) => fields[name]);
const whole = (number) => Math.round(number).toLocaleString(document.documentElement.lang || undefined);

/** An element. Strings among its children stay text. */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

// Sorting and filtering

const { compare } = new Intl.Collator(document.documentElement.lang || undefined, { numeric: true });
const ORDERS = {
  easiest: (a, b) => a.score - b.score,
  hardest: (a, b) => b.score - a.score,
  step: (a, b) => b.cost - a.cost,
  title: (a, b) => compare(a.title, b.title),
  author: (a, b) => !a.author - !b.author || compare(a.author, b.author),
  size: (a, b) => a.area - b.area,
};

function sort() {
  const order = ORDERS[controls.elements.sort.value];
  const sorted = document.createDocumentFragment();
  for (const { card } of [...puzzles].sort((a, b) => order(a, b) || a.at - b.at)) sorted.append(card);
  list.append(sorted);
}

function filter() {
  const wanted = Object.fromEntries(new FormData(controls));
  const terms = folded(wanted.search).split(/\s+/);
  let shown = 0;
  for (const puzzle of puzzles) {
    const flags = ["", ...puzzle.flags, puzzle.flags.length ? "flagged" : "none"];
    const fits =
      ["level", "size", "hardest"].every((key) => !wanted[key] || wanted[key] === puzzle[key]) &&
      flags.includes(wanted.flag) &&
      terms.every((term) => puzzle.text.includes(term));
    if (puzzle.card.hidden === fits) puzzle.card.hidden = !fits;
    shown += fits;
  }
  byId("count").textContent = say("shown", { shown: whole(shown), total: whole(puzzles.length) });
  byId("none").hidden = shown > 0;
}

controls.addEventListener("input", ({ target }) => {
  (target.name === "sort" ? sort : filter)();
  const top = list.offsetTop - controls.offsetHeight;
  if (scrollY > top) scrollTo(0, top);
});
controls.addEventListener("submit", (event) => event.preventDefault());

// One puzzle in detail, or two side by side

function face({ card }) {
  const parts = [...card.children].filter((part) => part.localName !== "footer");
  return make("section", "face", ...parts.map((part) => part.cloneNode(true)));
}

function picture(puzzle, key, titled) {
  const section = make("section", "", make("h4", "", words[key]), ...(titled ? [make("p", "about", puzzle.title)] : []));
  // The library made this markup, and escaped every word in it.
  section.insertAdjacentHTML("beforeend", puzzle[key]);
  return section;
}

const MOST_ROWS = 7;
const sum = (values, codes) => codes.reduce((total, code) => total + (values[code] ?? 0), 0);
const gap = ([first, second], code) => (first.work[code] ?? 0) - (second?.work[code] ?? 0);
const techniques = ([first, second]) => Object.keys({ ...first.work, ...second?.work });

/** The work of one solve or two, with a row for each of the techniques in which they differ most. */
function workTable(shown) {
  const most = Math.max(...shown.map((puzzle) => puzzle.total));
  const cell = (puzzle, codes) => {
    const [work, n] = [sum(puzzle.work, codes), sum(puzzle.steps, codes)];
    const element = make("td", "", ...(n ? [whole(work), " ", make("small", "", say("steps", { n }))] : ["–"]));
    element.style.setProperty("--share", `${(100 * work) / most || 0}%`);
    return element;
  };
  const row = (name, codes) => make("tr", "", make("th", "", name), ...shown.map((puzzle) => cell(puzzle, codes)));
  const codes = techniques(shown).sort((a, b) => Math.abs(gap(shown, b)) - Math.abs(gap(shown, a)));
  const rows = [row(words.total, codes), ...codes.slice(0, MOST_ROWS).map((code) => row(names[code], [code]))];
  if (codes.length > MOST_ROWS) rows.push(row(words.others, codes.slice(MOST_ROWS)));
  const table = make("table", "", make("caption", "", words.work), make("tbody", "", ...rows));
  if (shown.length > 1) {
    table.className = "wide";
    table.createTHead().append(make("tr", "", make("td", ""), ...shown.map(({ title }) => make("th", "", title))));
  }
  return table;
}

function verdict([higher, lower]) {
  if (higher.score === lower.score) return words.tied;
  const isolated = (title) => `\u2068${title}\u2069`;
  const lead = say("outranks", {
    higher: isolated(higher.title),
    lower: isolated(lower.title),
    points: higher.score - lower.score,
  });
  if (higher.total <= lower.total) return `${lead} ${words.weighted}`;
  const pair = [higher, lower];
  const [code] = techniques(pair).sort((a, b) => gap(pair, b) - gap(pair, a));
  const reason = say("because", {
    work: whole(higher.total),
    less: whole(lower.total),
    technique: names[code],
    own: whole(higher.work[code]),
    other: whole(lower.work[code] ?? 0),
  });
  return `${lead} ${reason}`;
}

function show(...shown) {
  const isPair = shown.length > 1;
  shown.sort((a, b) => b.score - a.score);
  view.classList.toggle("single", !isPair);
  view.replaceChildren(
    ...(isPair ? [make("p", "verdict wide", verdict(shown))] : []),
    ...shown.map(face),
    workTable(shown),
    ...["step", "solution"].flatMap((key) => shown.map((puzzle) => picture(puzzle, key, isPair))),
  );
  dialog.setAttribute("aria-label", shown.map((puzzle) => puzzle.title).join(" · "));
  dialog.showModal();
  dialog.scrollTop = 0;
}

// The first choice stays, so that it can be set beside one puzzle after another.
let chosen = null;

function choose(puzzle) {
  for (const each of [chosen, puzzle].filter(Boolean)) {
    each.card.querySelector("input").checked = each === puzzle;
    each.card.classList.toggle("chosen", each === puzzle);
  }
  chosen = puzzle;
  bar.hidden = !puzzle;
  bar.firstChild.textContent = puzzle ? say("chosen", { title: puzzle.title }) : "";
}

list.addEventListener("click", ({ target }) => {
  const puzzle = puzzleOf.get(target.closest(".card"));
  if (target.closest("button, .board")) show(puzzle);
  else if (!target.matches("input")) return;
  else if (!chosen || chosen === puzzle) choose(chosen ? null : puzzle);
  else {
    target.checked = false;
    show(chosen, puzzle);
  }
});
bar.lastChild.addEventListener("click", () => choose(null));
dialog.addEventListener("click", ({ target, clientX }) => {
  const { left, right } = dialog.getBoundingClientRect();
  if (target === dialog && (clientX < left || clientX > right)) dialog.close();
});

controls.hidden = !puzzles.length;
document.body.classList.add("live");
