// The keys of the Review page and of an answer's page.
import { Draft, dropSpentDrafts } from "./review_draft.js";
import { FactForm } from "./review_facts.js";
import { Labels } from "./review_labels.js";
import { Sending } from "./review_sending.js";
import { Tones } from "./review_tones.js";

const form = document.querySelector("#labels");
const labels = form instanceof HTMLFormElement ? new Labels(form) : null;
const factElement = document.querySelector("#fact");
const facts =
  labels && factElement instanceof HTMLFormElement ? new FactForm(factElement, labels) : null;
const tones = labels && new Tones(labels);
const help = document.querySelector("dialog");
dropSpentDrafts();
const draft = labels && new Draft(labels, facts);
const sending = labels && new Sending(labels.form, () => Boolean(facts?.objectsToSaving()));

// The queue moves on, so a reload must ask for this answer by its own address.
if (labels?.form.matches("[data-queued]:not([data-refused])"))
  history.replaceState(null, "", labels.form.action);

/** @type {Record<string, () => void>} */
const KEYS = {
  j: () => labels?.step(1),
  k: () => labels?.step(-1),
  m: () => labels?.flip("mentioned"),
  r: () => labels?.flip("recommended"),
  c: () => labels?.flip("cited"),
  x: () => labels?.flip("no-claims"),
  n: () => labels?.flip("no-claims"),
  t: () => tones?.turn(),
  o: () => labels?.turnRanking(),
  i: () => labels?.flipIdentity(),
  p: () => labels?.typePlace(),
  l: () => labels?.typeLength(),
};

/** @param {KeyboardEvent} event @param {HTMLElement} target */
function onEnter(event, target) {
  // A key that is held down must never accept answers that nobody has read.
  if (event.repeat) return event.preventDefault();
  if (event.shiftKey || target.closest("a, button, summary, [type=file], #void")) return;
  event.preventDefault();
  if (facts?.isOpen) facts.form.requestSubmit();
  else if (!sending?.refusesAsEarly()) labels?.form.requestSubmit();
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  const key = event.key.toLowerCase();
  // The digits of a French keyboard need Shift, so they are also known by their place.
  const digit = /^[1-9]$/.exec(key)?.[0] ?? /^Digit([1-9])$/.exec(event.code)?.[1];
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control instanceof HTMLElement) control.click();
  else if (key in KEYS) KEYS[key]();
  else if (digit) labels?.choose(Number(digit) - 1);
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", (event) => {
  const target = event.target;
  if (!(target instanceof HTMLElement) || help?.open || event.isComposing) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (event.key === "Enter") onEnter(event, target);
  else if (event.key === "Escape" && facts?.isOpen && !facts.isBegun) facts.close();
  else if (event.key === "Escape") target.blur();
  else if (!typing && !event.repeat && !target.closest("#fact")) onShortcut(event);
});

document.querySelector("#show-keys")?.addEventListener("click", () => help?.showModal());

// What the mouse pressed must not keep the focus, or Enter would press it again.
document.addEventListener(
  "click",
  ({ target, detail }) => {
    const pressed =
      target instanceof Element &&
      target.closest("a, summary, #show-keys, #no-claims, #earlier button");
    if (detail && pressed instanceof HTMLElement) pressed.blur();
  },
  { capture: true },
);

// A second Undo or Void, while the first is on its way, would be told that it had lost to itself.
let leaving = false;
document.addEventListener("submit", (event) => {
  const sent = event.target;
  if (!(sent instanceof HTMLFormElement) || sent.method !== "post" || sent === form) return;
  if (leaving) event.preventDefault();
  leaving = true;
});
addEventListener("pageshow", () => (leaving = false));
addEventListener("beforeunload", (event) => {
  if (draft?.isAtRisk && !sending?.isLeaving) event.preventDefault();
});
