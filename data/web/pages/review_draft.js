// Labels and fact checks that are not saved yet stay in this browser, until the server says that it
// has them. So they outlive a reload, a skip, another page and a server that is down.

/**
 * @typedef {{values: Record<string, string | boolean>, cards: Record<string, string[]>}} LabelState
 * @typedef {LabelState & {check: Record<string, string> | null, at?: number}} State
 */

const PREFIX = "geoloop-draft ";
const KEPT_MILLISECONDS = 30 * 24 * 3600 * 1000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcomeOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** A saved copy is too large for localStorage. */
async function copies() {
  const opening = indexedDB.open("geoloop-drafts");
  opening.onupgradeneeded = () => opening.result.createObjectStore("copies");
  return (await outcomeOf(opening)).transaction("copies", "readwrite").objectStore("copies");
}

/** @param {string | undefined} key @returns {State | null} */
const read = (key) => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");

/** @param {string | undefined} key */
function drop(key) {
  if (read(key)?.check) copies().then((store) => store.delete(`${key}`));
  localStorage.removeItem(PREFIX + key);
}

/** Drops the draft that the server has just saved, and those that nobody came back for. */
export function dropSpentDrafts() {
  const saved = document.querySelector("#draft-saved");
  if (saved instanceof HTMLElement) drop(saved.dataset.draft);
  for (const name of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
    const key = name.slice(PREFIX.length);
    if (Date.now() - (read(key)?.at ?? 0) > KEPT_MILLISECONDS) drop(key);
  }
}

export class Draft {
  /** True while the browser has no room for what was typed. */
  isAtRisk = false;
  /** @type {File | undefined} */
  #copy;

  /**
   * @param {import("./review_labels.js").Labels} labels
   * @param {import("./review_facts.js").FactForm | null} facts
   */
  constructor(labels, facts) {
    this.labels = labels;
    this.facts = facts;
    const { draft, refused, earlier } = labels.form.dataset;
    this.key = `${draft}`;
    // A refused form comes back from the server as it was typed, so none of it is saved.
    this.saved = refused === undefined ? JSON.stringify(this.#state()) : null;
    // A reload would else send the refused form again, over what has been mended since.
    if (!this.saved) history.replaceState(null, "", location.href);
    const kept = read(this.key);
    if (!this.saved) this.#keep();
    else if (kept) this.#restore(kept);
    else if (earlier) this.#offer(earlier);
    for (const type of ["input", "change", "click", "edited"])
      document.querySelector(".side")?.addEventListener(type, () => this.#keep());
  }

  /** @returns {State} */
  #state() {
    return { ...this.labels.state(), check: this.facts?.state() ?? null };
  }

  #keep() {
    const state = this.#state();
    if (JSON.stringify(state) === this.saved) return drop(this.key);
    // It may hold brands that someone else has reviewed since, and that the form no longer shows.
    const kept = read(this.key);
    const values = { ...kept?.values, ...state.values };
    const cards = { ...kept?.cards, ...state.cards };
    try {
      const text = JSON.stringify({ ...state, values, cards, at: Date.now() });
      localStorage.setItem(PREFIX + this.key, text);
      this.isAtRisk = false;
    } catch {
      this.isAtRisk = true;
    }
    this.#keepCopy(state.check ? this.facts?.copy : undefined);
  }

  /** @param {File | undefined} copy */
  async #keepCopy(copy) {
    if (copy === this.#copy) return;
    this.#copy = copy;
    const store = await copies();
    if (copy) store.put(copy, this.key);
    else store.delete(this.key);
  }

  /** @param {State} kept */
  async #restore(kept) {
    this.labels.restore(kept);
    this.#showNotice("#restored", () => {
      this.saved = JSON.stringify(this.#state());
      drop(this.key);
      location.reload();
    });
    if (!kept.check || !this.facts) return;
    this.facts.restore(kept.check);
    this.facts.copy = await outcomeOf((await copies()).get(this.key));
    this.#copy = this.facts.copy;
  }

  /** Labels that lost to someone else's review can still amend it. @param {string} key */
  #offer(key) {
    const kept = read(key);
    if (!kept || this.labels.holds(kept)) return;
    const notice = this.#showNotice("#earlier", () => drop(key));
    notice.querySelector("[data-fill]")?.addEventListener("click", () => {
      this.labels.restore(kept, { addsCards: true });
      notice.hidden = true;
    });
  }

  /** @param {string} selector @param {() => void} discard */
  #showNotice(selector, discard) {
    const notice = /** @type {HTMLElement} */ (document.querySelector(selector));
    notice.hidden = false;
    notice.querySelector("[data-discard]")?.addEventListener("click", () => {
      notice.hidden = true;
      discard();
    });
    return notice;
  }
}
