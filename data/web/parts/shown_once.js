import { t } from "./words.js";

/**
 * Lets a secret that a form has just made be copied, if the page shows one.
 * @param {string} selector of its field
 */
export function offerCopy(selector) {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector(selector));
  const copy = document.querySelector("#copy");
  if (!field || !copy) return;
  // A reload would else send the form again.
  history.replaceState(null, "", location.pathname);
  field.addEventListener("focus", () => field.select());
  copy.addEventListener("click", async () => {
    field.select();
    await navigator.clipboard.writeText(field.value);
    copy.textContent = t("Copied");
  });
}
