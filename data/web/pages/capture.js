// Pastes and keys. The form is sent from here, so that a refusal leaves every paste in place.

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${selector}.`);
}

/** The clipboard's HTML for the answer in the box, where that is the better of its two forms. */
let html = "";
/** What was refused as no answer. The next paste replaces it. */
let refusedAnswer = "";
/** @type {Set<File>} */
const pictures = new Set();
/** The outcome that a reason is being typed for. */
let failure = "failed";

const answerBox = () => find("#answer", HTMLTextAreaElement);
/** @param {EventTarget | null} target */
const isTyping = (target) =>
  target instanceof Element &&
  target.matches("select, textarea:not([readonly]), input:not([type=radio], [type=checkbox])");

/** @param {string} text @param {RegExp} link */
const countLinks = (text, link) => new Set(text.match(link)).size;

/** An engine's Copy button gives Markdown with every source; a selection has its links in HTML.
 * @param {string} text @param {string} markup */
function takeAnswer(text, markup) {
  const inText = countLinks(text, /https?:\/\/[^\s)>\]]+/g);
  const inMarkup = countLinks(markup, /href=["']?https?:\/\/[^\s"'>]+/gi);
  html = inMarkup >= inText ? markup : "";
  const links = Math.max(inText, inMarkup);
  Object.assign(answerBox(), { value: text, readOnly: html !== "", scrollTop: 0 });
  find("#pasted", HTMLElement).textContent =
    text || html ? `Pasted, with ${links || "no"} link${links === 1 ? "" : "s"}.` : "";
  find("#clear", HTMLElement).hidden = !text && !html;
}

/** @param {File} file */
function takePicture(file) {
  const figure = document.createElement("figure");
  const remove = Object.assign(document.createElement("button"), {
    type: "button",
    className: "slight",
    textContent: "Remove",
  });
  remove.addEventListener("click", () => {
    pictures.delete(file);
    figure.remove();
  });
  const shown = file.type.startsWith("image/")
    ? Object.assign(new Image(), { src: URL.createObjectURL(file), alt: "The screenshot" })
    : file.name;
  figure.append(shown, remove);
  pictures.add(file);
  find("#pictures", HTMLElement).append(figure);
}

/** @param {ClipboardEvent} event */
function paste(event) {
  const { clipboardData: data, target } = event;
  if (!data) return;
  const [text, markup] = [data.getData("text/plain"), data.getData("text/html")];
  // Some programs put a picture of the copied text beside it.
  if (data.files.length && !(text.trim() && markup)) {
    [...data.files].forEach(takePicture);
  } else {
    const box = answerBox();
    const keepsText = box.selectionEnd - box.selectionStart < box.value.length;
    const wasRefused = box.value === refusedAnswer;
    if (isTyping(target) && (target !== box || (keepsText && !wasRefused))) return;
    takeAnswer(text, markup);
  }
  event.preventDefault();
  find("#save", HTMLElement).focus();
}

async function copyQuestion() {
  const question = find("#question", HTMLElement);
  const said = find("#copied", HTMLElement);
  try {
    await navigator.clipboard.writeText(question.textContent ?? "");
    said.textContent = "Copied.";
  } catch {
    getSelection()?.selectAllChildren(question);
    said.textContent = "The browser would not copy it. It is selected for you to copy.";
  }
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (event.repeat && key === "Enter" && !isTyping(target)) return event.preventDefault();
  if (event.repeat || event.altKey || !(target instanceof HTMLElement)) return;
  const chord = event.ctrlKey || event.metaKey;
  if (key === "Escape") return target.blur();
  if (key === "Enter" && target.matches("[name=reason]")) {
    event.preventDefault();
    return find(`button[value=${failure}]`, HTMLElement).focus();
  }
  const busy = isTyping(target) || (key === "Enter" && target.matches("a, button, summary"));
  if (chord ? key !== "Enter" : busy) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  // One stray key must not throw a pasted answer away.
  if (answerBox().value && /^[fus\d]$/i.test(key)) control.focus();
  else control.click();
}

/** @param {Element | string} why */
function showRefusal(why) {
  const alert = typeof why === "string" ? document.createElement("div") : why;
  if (typeof why === "string") alert.textContent = why;
  Object.assign(alert, { className: "problems", role: "alert" });
  document.querySelectorAll(".problems, .flash").forEach((old) => old.remove());
  find("main", HTMLElement).prepend(alert);
  scrollTo(0, 0);
}

/** Marks the controls that the server's copy of the form marks. @param {Document} page */
function markFaulty(page) {
  for (const control of document.querySelectorAll("#capture [name]")) {
    const faulty = page.querySelector(`[name="${control.getAttribute("name")}"][aria-invalid]`);
    control.ariaInvalid = faulty ? "true" : null;
    if (faulty) control.closest("details")?.toggleAttribute("open", true);
  }
}

/** @param {Response} response */
async function explain(response) {
  const text = await response.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  markFaulty(page);
  for (const part of page.querySelectorAll("#standing, #instead"))
    find(`#${part.id}`, HTMLElement).replaceWith(part);
  showRefusal(page.querySelector("[role=alert]") ?? text);
  refusedAnswer = document.querySelector("#instead button") ? answerBox().value : "";
  const reason = find("[name=reason]", HTMLElement);
  if (reason.ariaInvalid) reason.focus();
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement} button */
async function send(form, button) {
  const body = new FormData(form);
  body.set(button.name, button.value);
  failure = button.value === "unavailable" ? "unavailable" : "failed";
  if (html) body.set("html", new Blob([html]), "answer.html");
  for (const file of pictures) body.append("screenshot", file);
  // Following the redirect here would use up the notice that the next page is to show.
  const response = await fetch(form.action, { method: "POST", body, redirect: "manual" });
  if (response.type !== "opaqueredirect") {
    await explain(response);
    return false;
  }
  location.replace(form.action);
  return true;
}

/** @param {HTMLFormElement} form */
function listen(form) {
  const chooser = find("#screenshot", HTMLInputElement);
  chooser.addEventListener("change", () => {
    [...(chooser.files ?? [])].forEach(takePicture);
    chooser.value = "";
    find("#save", HTMLElement).focus();
  });
  document.addEventListener("paste", paste);
  document.addEventListener("keydown", press);
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    [...event.dataTransfer.files].forEach(takePicture);
  });
  for (const control of document.querySelectorAll("#copy, [data-copies]"))
    control.addEventListener("click", copyQuestion);
  find("#clear", HTMLElement).addEventListener("click", () => {
    takeAnswer("", "");
    answerBox().focus();
  });
  form.addEventListener("invalid", () => (find("details", HTMLDetailsElement).open = true), true);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy || !(event.submitter instanceof HTMLButtonElement)) return;
    form.ariaBusy = "true";
    const saved = await send(form, event.submitter).catch(() =>
      showRefusal("The workbench did not take this. Check that it is running, and save again."),
    );
    if (!saved) form.ariaBusy = null;
  });
}

const form = document.querySelector("#capture");
if (form instanceof HTMLFormElement) listen(form);
