// When the form of labels may be sent: once, not before its answer could be read, and only to a
// server that is there.
import { t } from "./words.js";

const READING_MILLISECONDS = 1000;
const PROBE_MILLISECONDS = 15_000;

async function serverAnswers() {
  const signal = AbortSignal.timeout(PROBE_MILLISECONDS);
  const response = await fetch("/assets/icon.svg", {
    method: "HEAD",
    cache: "no-store",
    signal,
  }).catch(() => null);
  return Boolean(response?.ok);
}

export class Sending {
  isLeaving = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {HTMLFormElement} form @param {() => boolean} isHeldBack */
  constructor(form, isHeldBack) {
    this.form = form;
    this.unsent = /** @type {HTMLElement} */ (form.querySelector("#unsent"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.isLeaving && !this.refusesAsEarly() && !isHeldBack()) this.#send();
    });
    addEventListener("pageshow", () => (this.isLeaving = false));
    if (!this.#isWaiting) return;
    this.#wait();
    // The form takes no pointer meanwhile, so a press on it reaches what lies behind.
    form.parentElement?.addEventListener("pointerdown", ({ target }) => {
      if (target === form.parentElement) this.refusesAsEarly();
    });
    form.addEventListener("input", () => this.#endWait());
  }

  get #isWaiting() {
    return this.form.hasAttribute("data-waiting");
  }

  #wait() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#endWait(), READING_MILLISECONDS);
  }

  #endWait() {
    this.form.removeAttribute("data-waiting");
  }

  /** Each early press starts the wait again, so that no run of them signs anything. */
  refusesAsEarly() {
    if (!this.#isWaiting) return false;
    this.#wait();
    this.#say(t("This is the next answer, and it is not saved. Read it, then accept it."));
    return true;
  }

  /** @param {string} text */
  #say(text) {
    this.unsent.textContent = text;
    this.unsent.hidden = false;
  }

  async #send() {
    this.isLeaving = this.unsent.hidden = true;
    if (await serverAnswers()) return this.form.submit();
    this.isLeaving = false;
    this.#say(
      t(
        "geoloop cannot be reached, so this is not saved yet. Your labels are kept in this browser. Try again in a moment.",
      ),
    );
    this.unsent.scrollIntoView({ block: "nearest" });
  }
}
