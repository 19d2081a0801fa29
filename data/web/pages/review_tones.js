// The tone of each mention: its key, and what follows between it and the other labels.

const NONE = "unreviewed";

export class Tones {
  /** @param {import("./review_labels.js").Labels} labels */
  constructor(labels) {
    this.labels = labels;
    labels.form.addEventListener("input", ({ target }) => this.#follow(target));
    labels.form.addEventListener("shown", () => this.#show());
    this.#show();
  }

  /** @param {Element | null} row */
  #parts(row) {
    const tone = row?.querySelector(".tone");
    const mentioned = row?.querySelector("[name=mentioned]");
    return tone instanceof HTMLSelectElement && mentioned instanceof HTMLInputElement
      ? { tone, mentioned }
      : null;
  }

  /** @param {HTMLSelectElement} tone */
  #first(tone) {
    return [...tone.options].find((option) => option.defaultSelected)?.value ?? NONE;
  }

  /** A tone needs a mention. @param {EventTarget | null} changed */
  #follow(changed) {
    const parts = changed instanceof Element ? this.#parts(changed.closest("tr")) : null;
    if (!parts) return;
    const { tone, mentioned } = parts;
    if (changed === mentioned) tone.value = mentioned.checked ? this.#first(tone) : NONE;
    if (changed === tone && tone.value !== NONE) mentioned.checked = true;
    mentioned.classList.toggle("changed", mentioned.checked !== mentioned.defaultChecked);
    this.#show();
  }

  /** The judge's extract is no evidence for another tone, so that one can be given its own. */
  #show() {
    this.labels.rows.forEach((row, place) => {
      const tone = this.#parts(row)?.tone;
      const box = this.labels.form.querySelector(`.tone-extract[data-subject="${place}"]`);
      const label = box?.querySelector("label");
      if (!tone || !(box instanceof HTMLElement) || !label) return;
      const isOwn = tone.value !== tone.dataset.suggested || label.querySelector("input")?.value;
      tone.classList.toggle("changed", tone.value !== this.#first(tone));
      label.hidden = tone.value === NONE || !isOwn;
      box.hidden = place !== this.labels.current || (label.hidden && !box.querySelector("p"));
    });
  }

  /** Gives the current brand its next tone. A slip of this key must never add a mention. */
  turn() {
    const parts = this.#parts(this.labels.rows[this.labels.current]);
    if (!parts?.mentioned.checked) return;
    const { tone } = parts;
    tone.selectedIndex = (tone.selectedIndex + 1) % tone.length;
    tone.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
