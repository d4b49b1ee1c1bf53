// Changing a board's rows of W, B and dots: geometry only.

export const NEXT_PEARL = { ".": "W", W: "B", B: "." };

const table = (width, height, at) => Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => at(row, column) ?? ".").join(""));

export const blank = (width, height) => table(width, height, () => ".");
export const countPearls = (rows) => rows.join("").replaceAll(".", "").length;
export const turned = (rows) => table(rows.length, rows[0].length, (row, column) => rows.at(-1 - column)[row]);
export const flipped = (rows) => rows.map((row) => [...row].reverse().join(""));
export const swapped = (rows) => rows.map((row) => row.replace(/[WB]/g, (pearl) => (pearl === "W" ? "B" : "W")));
export const withPearl = (rows, [row, column], pearl) => rows.with(row, rows[row].slice(0, column) + pearl + rows[row].slice(column + 1));

/** The `anchor` is the share of the new rows and columns that go before the old ones. */
export function resized(rows, width, height, anchor) {
  const [down, right] = [height - rows.length, width - rows[0].length].map((more) => Math.trunc(more * anchor));
  return table(width, height, (row, column) => rows[row - down]?.[column - right]);
}

/** With the cell's image changed to match. Where only positions match, an image that has a pearl keeps its colour. */
export function withPair(rows, [row, column], pearl, symmetry) {
  const image = symmetry && [symmetry === "mirror" ? row : rows.length - 1 - row, rows[0].length - 1 - column];
  const stays = !image || (symmetry === "positions" && pearl !== "." && rows[image[0]][image[1]] !== ".");
  return withPearl(stays ? rows : withPearl(rows, image, pearl), [row, column], pearl);
}
