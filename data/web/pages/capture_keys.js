// Keys. None but Enter files or leaves an attempt, and a word typed outside a field does nothing.
import { find, isTyping } from "./capture_page.js";
import { t } from "./words.js";

/** Characters that come closer together than this are a word. */
const WORD_MILLISECONDS = 400;

let typedAt = -Infinity;
/** Takes back what the first letter of a word did. */
let takeBack = () => {};
/** The button that the script moved to. The space bar does not press it. @type {Element | null} */
let armed = null;

/** Moves to a button, so that Enter presses it. @param {HTMLElement} control */
export function arm(control) {
  control.focus();
  armed = control;
}

/** @param {HTMLElement} control */
function offer(control) {
  const hint = find("#armed", HTMLElement);
  arm(control);
  hint.textContent = t("Press Enter to confirm: {button}.", {
    button: control.firstChild?.textContent?.trim(),
  });
  control.addEventListener("blur", () => (hint.textContent = ""), { once: true });
  takeBack = () => control.blur();
}

/** @param {string} key */
const controlFor = (key) => document.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);

/** @param {KeyboardEvent} event */
function pressCharacter(event) {
  const isInWord = event.timeStamp - typedAt < WORD_MILLISECONDS;
  typedAt = event.timeStamp;
  if (isInWord) takeBack();
  takeBack = () => {};
  if (event.key === " " && (isInWord || event.target === armed)) return event.preventDefault();
  const control = controlFor(event.key);
  if (isInWord || !(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control.matches("button[name], #skip")) return offer(control);
  control.click();
  if (control instanceof HTMLInputElement) takeBack = () => control.click();
}

/** @param {KeyboardEvent} event @param {() => HTMLElement} failureButton */
function press(event, failureButton) {
  const { key, target } = event;
  if (event.repeat && key === "Enter" && !isTyping(target)) return event.preventDefault();
  if (event.repeat || event.altKey || !(target instanceof HTMLElement)) return;
  const chord = event.ctrlKey || event.metaKey;
  if (key.length === 1 && !chord) return isTyping(target) ? undefined : pressCharacter(event);
  if (key !== "Shift") typedAt = -Infinity;
  if (key === "Tab") armed = null;
  if (key === "Escape") return target.blur();
  if (key !== "Enter") return;
  const isInField = isTyping(target) || target.matches("a, button, summary");
  if (target.matches("[name=reason]")) arm(failureButton());
  else if (chord || !isInField) find("#save", HTMLElement).click();
  else return;
  event.preventDefault();
}

/** @param {() => HTMLElement} failureButton the one that a typed reason is for */
export function listenToKeys(failureButton) {
  document.addEventListener("keydown", (event) => press(event, failureButton));
  document.addEventListener("pointerdown", () => (typedAt = -Infinity));
  // Firefox presses a button when the space bar comes up.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && event.target === armed) event.preventDefault();
  });
}
