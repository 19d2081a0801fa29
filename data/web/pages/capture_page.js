// What the scripts of the Capture page share.

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${selector}.`);
}

/** @param {EventTarget | null} target */
export const isTyping = (target) =>
  target instanceof Element &&
  target.matches("select, textarea:not([readonly]), input:not([type=radio], [type=checkbox])");
