// Follows a collection that is under way, and shows its tally when it ends.
import { t } from "./words.js";

const GLANCE_MILLISECONDS = 500;

const isBeingFilledIn = () =>
  [...document.querySelectorAll("input")].some(
    (input) => input.value !== input.defaultValue || input.checked !== input.defaultChecked,
  );

/** @param {HTMLElement} card */
async function follow(card) {
  const bar = /** @type {HTMLProgressElement} */ (card.querySelector("progress"));
  const status = /** @type {HTMLElement} */ (card.querySelector("[role=status]"));
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, GLANCE_MILLISECONDS));
    const state = await fetch(card.dataset.address ?? "")
      .then((response) => response.json())
      .catch(() => undefined);
    if (state === undefined) {
      status.textContent = t("The workbench does not answer. All that it had received is filed.");
    } else if (state?.running) {
      Object.assign(bar, { max: state.samples || 1, value: state.settled });
      status.textContent = t("{settled} of {samples} settled.", state);
      continue;
    } else if (isBeingFilledIn()) {
      bar.value = bar.max;
      status.textContent = t("The collection has ended. Load the page again for its tally.");
    } else {
      location.replace(location.pathname);
    }
    return;
  }
}

const card = document.getElementById("collecting");
if (card) follow(card);
