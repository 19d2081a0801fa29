// The server holds what this form sends. With the form's address in the history, Back finds it.
const form = /** @type {HTMLFormElement | null} */ (document.querySelector("form[data-held]"));
const KEY = "typed-in-held-form";

/** @param {HTMLFormElement} held */
function keepThroughReload(held) {
  const fields = /** @type {HTMLInputElement[]} */ ([
    ...held.querySelectorAll("input:not([type]), textarea"),
  ]);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type !== "reload") sessionStorage.removeItem(KEY);
  const typed = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  for (const field of fields) field.value = typed[field.name] ?? field.value;
  held.addEventListener("input", () => {
    const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    sessionStorage.setItem(KEY, JSON.stringify(values));
  });
}

if (form) {
  history.replaceState(null, "", form.action);
  keepThroughReload(form);
}
