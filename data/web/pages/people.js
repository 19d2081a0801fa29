import { t } from "./words.js";

const link = /** @type {HTMLInputElement | null} */ (document.querySelector("#link"));
const copy = document.querySelector("#copy");

if (link && copy) {
  // A reload would else send the form again, and replace the link that was just copied.
  history.replaceState(null, "", "/people");
  link.addEventListener("focus", () => link.select());
  copy.addEventListener("click", async () => {
    link.select();
    await navigator.clipboard.writeText(link.value);
    copy.textContent = t("Copied");
  });
}
