// Keys for the list of answers, and filters that apply as they are picked.
const form = document.querySelector("form.filters");
const links = [...document.querySelectorAll(".answers h2 a")];
let usesPointer = false;

/** @param {Element | null | undefined} element */
function focus(element) {
  if (element instanceof HTMLElement) element.focus();
}

document.addEventListener("pointerdown", () => (usesPointer = true));

document.addEventListener("keydown", (event) => {
  usesPointer = false;
  const { target, key } = event;
  if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input, select")) return;
  const step = { j: 1, k: -1 }[key];
  if (key === "/") focus(document.querySelector("[name=q]"));
  else if (step) focus(links[links.indexOf(target) + step]);
  else return;
  event.preventDefault();
});

if (form instanceof HTMLFormElement) {
  // Arrow keys change a list's value at each step, and must not load a page each time.
  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLSelectElement)) return;
    // A report's link names a subject's domain too, and no other subject has it.
    if (target.name === "subjectId") form.subjectDomain.value = "";
    // Several brands are picked one after another, and then sent together.
    if (usesPointer && !target.closest(".brands")) form.requestSubmit();
  });
  form.addEventListener("formdata", ({ formData }) => {
    const entries = [...formData];
    for (const [name] of entries) formData.delete(name);
    for (const [name, value] of entries) if (value !== "") formData.append(name, value);
  });
}
