// Keeps a blank row at the end of a table that is being edited.

/**
 * @param {HTMLElement} blank
 * @param {number} number
 */
function numberedCopy(blank, number) {
  const row = /** @type {HTMLElement} */ (blank.cloneNode(true));
  const renumber = (/** @type {string} */ text) => text.replace(/\d+/, `${number}`);
  const count = /** @type {Text} */ (row.querySelector(".count")?.firstChild);
  count.data = `${number}`;
  for (const control of row.querySelectorAll("[aria-label]"))
    control.setAttribute("aria-label", renumber(control.getAttribute("aria-label") ?? ""));
  const tick = /** @type {HTMLInputElement} */ (row.querySelector("[name=leaveOut]"));
  tick.value = renumber(tick.value);
  return row;
}

/** @param {HTMLTableElement} table */
export function offerBlankRow(table) {
  const last = () => table.tBodies[table.tBodies.length - 1];
  const blank = /** @type {HTMLElement} */ (last().cloneNode(true));
  table.addEventListener("input", ({ target }) => {
    if (last().contains(/** @type {Node} */ (target)))
      table.append(numberedCopy(blank, table.tBodies.length + 1));
  });
}
