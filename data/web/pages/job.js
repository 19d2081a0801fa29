// Follows a job, and loads this address again once it has ended, which then gives its page.
import { t } from "./words.js";

const GLANCE_MILLISECONDS = 300;

/** @typedef {{running: boolean, download?: boolean, task: string, percent: number | null}} State */

/**
 * A browser that is given a file stays on this page, which must then lead back.
 * @param {HTMLFormElement} form
 */
function showDownloaded(form) {
  const card = /** @type {HTMLElement} */ (document.getElementById("downloaded"));
  const back = /** @type {HTMLElement} */ (card.querySelector("button"));
  form.hidden = true;
  card.hidden = false;
  back.addEventListener("click", () => history.back());
  back.focus();
}

/** @param {HTMLFormElement} form */
async function follow(form) {
  const bar = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  /** @param {string} text a screen reader repeats it at every change */
  const say = (text) => status.textContent === text || (status.textContent = text);
  let stopping = false;
  form.addEventListener("submit", () => (stopping = true));
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, GLANCE_MILLISECONDS));
    /** @type {State | undefined} */
    const state = await fetch(form.action)
      .then((response) => response.json())
      .catch(() => undefined);
    if (stopping) return;
    if (!state) {
      say(t("The workbench does not answer."));
    } else if (!state.running) {
      if (state.download) showDownloaded(form);
      location.reload();
      return;
    } else {
      say(`${state.task}…`);
      if (state.percent === null) bar.removeAttribute("value");
      else bar.value = state.percent;
    }
  }
}

const form = document.querySelector("form");
if (form) follow(form);
