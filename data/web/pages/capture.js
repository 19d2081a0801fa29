// The form is sent from here, so that a refusal leaves every paste in place.
import {
  addToAnswer,
  answerBox,
  heldPieces,
  listenToAnswer,
  putAnswer,
  readClipboard,
  replaceAnswer,
} from "./capture_answer.js";
import { dropOldDrafts, loadDraft, storeDraft } from "./capture_drafts.js";
import { arm, listenToKeys } from "./capture_keys.js";
import { find, isTyping } from "./capture_page.js";
import { t } from "./words.js";

const ATTEMPT_FIELDS = ["prompt", "surface", "session"];
const DRAFT_FIELDS = ["noSourcesShown", "reason", "context", "model", "country", "location"];

/** @type {Set<File>} */
const pictures = new Set();
/** The outcome that a reason is being typed for. */
let failure = "failed";
/** Settles once any draft is back on the page. Until then none is stored. */
let restored = Promise.resolve();
/** How many changes the browser has not stored, which leaving the page would lose. */
let unstored = 0;
let isFiled = false;

const form = () => find("#capture", HTMLFormElement);
/** @param {string[]} names */
function valuesOf(names) {
  const values = new FormData(form());
  return Object.fromEntries(names.map((name) => [name, `${values.get(name) ?? ""}`]));
}
const draftKey = () => JSON.stringify([form().dataset.run, valuesOf(ATTEMPT_FIELDS)]);
/** The last filing's draft is kept for its undo. */
const filedKey = () => JSON.stringify([form().dataset.run, "filed"]);

function currentDraft() {
  const draft = { pieces: heldPieces(), pictures: [...pictures], fields: valuesOf(DRAFT_FIELDS) };
  return draft.pieces.length || pictures.size || draft.fields.reason ? draft : undefined;
}

/** The address then names the attempt, so that a reload finds it whatever others have filed. */
function pinAttempt() {
  const address = `${form().action}&${new URLSearchParams(valuesOf(ATTEMPT_FIELDS))}`;
  if (location.href !== address) history.replaceState(null, "", address);
}

async function keepDraft() {
  const changes = ++unstored;
  await restored;
  if (isFiled) return;
  const draft = currentDraft();
  if (draft) pinAttempt();
  const stored = await storeDraft(draftKey(), draft).then(
    () => true,
    () => !draft,
  );
  if (stored && changes === unstored) unstored = 0;
  form().toggleAttribute("data-kept", !unstored);
}

/** @param {Record<string, string>} fields */
function fill(fields) {
  for (const [name, value] of Object.entries(fields)) {
    const control = form().elements.namedItem(name);
    if (control instanceof HTMLInputElement && control.type === "checkbox")
      control.checked = value !== "";
    else if (control && "value" in control && value) control.value = value;
  }
}

async function restoreDraft() {
  const isUndone = new URLSearchParams(location.search).has("undone");
  const draft = (await loadDraft(draftKey())) ?? (isUndone && (await loadDraft(filedKey())));
  if (!draft) return;
  const pastedMeanwhile = heldPieces();
  replaceAnswer(draft.pieces);
  addToAnswer(pastedMeanwhile);
  draft.pictures.forEach(takePicture);
  fill(draft.fields);
  find("#pasted", HTMLElement).prepend(`${t("This was kept from before, and is not filed.")} `);
}

/** @param {File} file */
function takePicture(file) {
  const figure = document.createElement("figure");
  const remove = Object.assign(document.createElement("button"), {
    type: "button",
    className: "slight",
    textContent: t("Remove"),
  });
  remove.addEventListener("click", () => {
    pictures.delete(file);
    figure.remove();
    keepDraft();
  });
  const shown = file.type.startsWith("image/")
    ? Object.assign(new Image(), { src: URL.createObjectURL(file), alt: t("The screenshot") })
    : file.name;
  figure.append(shown, remove);
  pictures.add(file);
  find("#pictures", HTMLElement).append(figure);
  keepDraft();
}

/** Takes what was pasted or dropped, unless it is an edit of a field's own text.
 * @param {Event} event @param {DataTransfer | null} data */
function take(event, data) {
  if (!data) return;
  const [text, markup] = [data.getData("text/plain"), data.getData("text/html")];
  // Some programs put a picture of the copied text beside it.
  if (data.files.length && !(text.trim() && markup)) {
    [...data.files].forEach(takePicture);
  } else {
    const box = answerBox();
    const pasted = readClipboard(text, markup);
    const isInBox = event.target === box;
    const isAllSelected = isInBox && box.selectionEnd - box.selectionStart === box.value.length;
    const replaces =
      isAllSelected || !heldPieces().length || document.querySelector("#instead .row");
    const hasLinks = pasted.some(({ html, links }) => html && links.length);
    if (isTyping(event.target) && !(isInBox && (replaces || hasLinks))) return;
    (replaces ? replaceAnswer : addToAnswer)(pasted);
  }
  event.preventDefault();
  arm(find("#save", HTMLElement));
}

async function copyQuestion() {
  const question = find("#question", HTMLElement);
  const said = find("#copied", HTMLElement);
  try {
    await navigator.clipboard.writeText(question.textContent ?? "");
    said.textContent = t("Copied.");
  } catch {
    getSelection()?.selectAllChildren(question);
    said.textContent = t("The browser would not copy it. It is selected for you to copy.");
  }
}

/** A refusal that offers a choice stands beside that choice. @param {Element | string} why */
function showRefusal(why) {
  const alert = typeof why === "string" ? document.createElement("div") : why;
  if (typeof why === "string") alert.textContent = why;
  Object.assign(alert, { className: "problems", role: "alert" });
  document.querySelectorAll(".problems, .flash").forEach((old) => old.remove());
  const choice = document.querySelector(":is(#instead, #standing):has(.row)");
  (choice ?? find("main", HTMLElement)).prepend(alert);
  if (!choice) return scrollTo(0, 0);
  // Its heading says that the form is below.
  alert.querySelector("strong")?.remove();
  choice.scrollIntoView({ block: "center" });
}

/** Marks the controls that the server's copy of the form marks. @param {Document} page */
function markFaulty(page) {
  for (const control of document.querySelectorAll("#capture [name]")) {
    const faulty = page.querySelector(`[name="${control.getAttribute("name")}"][aria-invalid]`);
    control.ariaInvalid = faulty ? "true" : null;
    if (faulty) control.closest("details")?.toggleAttribute("open", true);
  }
}

const notTaken = () =>
  t(
    "The workbench did not take this. Your paste is kept, even if you reload. Check that the workbench is running and that you are signed in, and save again.",
  );

/** @param {Response} response */
async function explain(response) {
  const text = await response.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  markFaulty(page);
  for (const part of page.querySelectorAll("#standing, #instead"))
    find(`#${part.id}`, HTMLElement).replaceWith(part);
  const isTooLarge = response.status === 413;
  showRefusal(
    page.querySelector("[role=alert]") ??
      (isTooLarge ? t("That is too large to save. Remove a screenshot.") : notTaken()),
  );
  const reason = find("[name=reason]", HTMLElement);
  if (reason.ariaInvalid) reason.focus();
}

async function goOn() {
  isFiled = true;
  await Promise.allSettled([storeDraft(filedKey(), currentDraft()), storeDraft(draftKey())]);
  location.replace(form().action);
}

/** @param {HTMLButtonElement} button */
async function send(button) {
  await restored;
  const body = new FormData(form(), button);
  body.set("scripted", "yes");
  failure = button.value === "unavailable" ? "unavailable" : "failed";
  putAnswer(body);
  for (const file of pictures) body.append("screenshot", file);
  const address = button.getAttribute("formaction") ?? form().action;
  const response = await fetch(address, { method: "POST", body, redirect: "manual" });
  await (response.status === 204 ? goOn() : explain(response));
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  if (form().ariaBusy || !(event.submitter instanceof HTMLButtonElement)) return;
  form().ariaBusy = "true";
  await send(event.submitter).catch(() => showRefusal(notTaken()));
  if (!isFiled) form().ariaBusy = null;
}

function listenToPastes() {
  const chooser = find("#screenshot", HTMLInputElement);
  chooser.addEventListener("change", () => {
    [...(chooser.files ?? [])].forEach(takePicture);
    chooser.value = "";
    arm(find("#save", HTMLElement));
  });
  document.addEventListener("paste", (event) => take(event, event.clipboardData));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => take(event, event.dataTransfer));
}

function listen() {
  listenToAnswer();
  listenToPastes();
  listenToKeys(() => find(`button[value=${failure}]`, HTMLElement));
  for (const control of document.querySelectorAll("#copy, [data-copies]"))
    control.addEventListener("click", copyQuestion);
  for (const type of ["input", "change"]) {
    form().addEventListener(type, keepDraft);
    // A choice that was offered for one answer does not hold for another.
    answerBox().addEventListener(type, () => find("#instead", HTMLElement).replaceChildren());
  }
  form().addEventListener("invalid", () => (find("details", HTMLDetailsElement).open = true), true);
  form().addEventListener("submit", submit);
  addEventListener("beforeunload", (event) => {
    if (unstored && !isFiled && currentDraft()) event.preventDefault();
  });
  // Where the browser stores nothing, leaving the page asks first.
  restored = restoreDraft()
    .then(dropOldDrafts)
    .catch(() => {});
}

if (document.querySelector("#capture")) listen();
