// Every shape was worked out by the library. This script only puts one frame's paths into the layers.
const find = (id) => document.getElementById(id);
const packed = Uint8Array.from(atob(find("data").textContent), (letter) => letter.charCodeAt(0));
const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
const { lines, crosses, frames } = await new Response(stream).json();

const board = find("board"), list = find("steps"), items = [...list.children], end = frames.length - 1;
const fixed = ["ruling", "border", "white", "black"];
const told = document.createElement("ol");
const nextHard = () => items.findIndex((item, index) => index > step && item.classList.contains("hard"));
let step = 0, link = 0;

function draw() {
  const made = (layer) => frames.slice(0, step).map((all) => all.at(-1)[layer] ?? "").join("");
  const frame = { ...frames[step][link], line: lines + made("new-line"), cross: crosses + made("new-cross") };
  for (const path of board.querySelectorAll("path")) {
    const layer = path.getAttribute("class");
    if (!fixed.includes(layer)) path.setAttribute("d", frame[layer] ?? "");
  }
  for (const entry of find("key").children) entry.hidden = !entry.dataset.layers.split(" ").some((layer) => frame[layer]);
  const lit = frame.at ? [`r${frame.at[0] + 1}`, `c${frame.at[1] + 1}`] : [];
  for (const name of board.querySelectorAll(".rim text")) name.classList.toggle("lit", lit.includes(name.textContent));
}

function show(toStep, toLink = 0) {
  if (!frames[toStep]) return;
  [step, link] = [toStep, toLink];
  draw();
  for (const item of list.querySelectorAll("[aria-current]")) item.removeAttribute("aria-current");
  const sentences = frames[step].filter(({ text }) => text);
  told.replaceChildren(...sentences.map(({ text }) => Object.assign(document.createElement("li"), { textContent: text })));
  items[step].querySelector("p").after(told);
  for (const item of [items[step], told.children[link]]) item?.setAttribute("aria-current", "step");
  const current = link ? told.children[link] : items[step];
  // Not scrollIntoView, which would also scroll a notebook that holds the page.
  const spare = Math.max(0, list.clientHeight - current.offsetHeight);
  list.scrollTop += current.getBoundingClientRect().top - list.getBoundingClientRect().top - spare / 3;
  find("slider").value = step;
  document.querySelector("output").value = `${Math.min(step, end - 1)} / ${end - 1}`;
  find("first").disabled = find("back").disabled = step === 0;
  find("last").disabled = find("next").disabled = step === end;
  find("hard").disabled = nextHard() < 0;
}

const moves = {
  first: () => show(0),
  back: () => (link ? show(step, link - 1) : show(step - 1, frames[step - 1]?.length - 1)),
  next: () => (frames[step][link + 1] ? show(step, link + 1) : show(step + 1)),
  last: () => show(end),
  hard: () => show(nextHard()),
};
for (const [id, move] of Object.entries(moves)) find(id).onclick = move;
find("slider").oninput = (event) => show(Number(event.target.value));
list.onclick = ({ target }) => {
  const index = items.findIndex((item) => item.contains(target));
  if (index >= 0) show(index, Math.max(0, [...told.children].indexOf(target)));
};
document.onkeydown = (event) => {
  const move = moves[{ ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" }[event.key]];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  move();
};

list.classList.add("live");
document.querySelector("nav").hidden = false;
show(0);
