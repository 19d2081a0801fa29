// On a phone, each row of a wide table becomes a card, in which a cell needs its column's name.
const COLUMNS_THAT_FIT = 3;

/** A head's name, with some lines of the note under it. @param {Element} head @param {number} lines */
function nameOf(head, lines) {
  const note = head.querySelector("small")?.textContent?.split("\n") ?? [];
  return [head.firstChild?.textContent, ...note.slice(0, lines)].join(" · ");
}

for (const table of document.querySelectorAll(".table table")) {
  const heads = [...table.querySelectorAll("thead th")];
  const short = heads.map((head) => nameOf(head, 1));
  const names = new Set(short).size === heads.length ? short : heads.map((head) => nameOf(head, 2));
  if (names.length <= COLUMNS_THAT_FIT && !table.querySelector("td.prose")) continue;
  table.classList.add("stacked");
  for (const cell of table.querySelectorAll("td")) cell.dataset.label = names[cell.cellIndex];
}
