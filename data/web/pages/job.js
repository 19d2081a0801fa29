// Follows a job, and loads this address again once it has ended, which then gives its page.
const GLANCE_MILLISECONDS = 300;

/** @typedef {{running: boolean, task: string, percent: number | null}} State */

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
      say("The workbench does not answer.");
    } else if (!state.running) {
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
