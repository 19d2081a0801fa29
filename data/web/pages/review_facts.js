// The form that checks one claim. The server finds the exact extract and stores the evidence; the
// check then waits in the form of labels until that is saved.

export class FactForm {
  #sending = false;
  #pointing = false;
  /** The subject that the reference in the form belongs to. */
  #referred = -1;

  /** @param {HTMLFormElement} form @param {import("./review_labels.js").Labels} labels */
  constructor(form, labels) {
    this.form = form;
    this.labels = labels;
    this.saved = new Set(labels.form.querySelectorAll("[data-saved] .fact"));
    this.about = /** @type {HTMLSelectElement} */ (form.querySelector("[name=about]"));
    this.trouble = /** @type {HTMLElement} */ (form.querySelector(".problems"));
    document.querySelector("#check-claim")?.addEventListener("click", () => this.#start());
    document.querySelector("#cancel-claim")?.addEventListener("click", () => this.close());
    form.addEventListener("change", ({ target }) => this.#onChange(target));
    form.addEventListener("paste", (event) => this.#onPaste(event));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.#sending) this.#send();
    });
    labels.form.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element) || !target.matches("[data-remove]")) return;
      target.closest(".fact")?.remove();
      labels.showFacts();
    });
    this.#watchSelection();
  }

  get isOpen() {
    return !this.form.hidden;
  }

  get hasUnsaved() {
    const cards = [...this.labels.form.querySelectorAll(".fact")];
    return cards.some((card) => !this.saved.has(card));
  }

  get #isBegun() {
    return this.isOpen && Boolean(this.#field("category").value || this.#field("verdict").value);
  }

  /** Saving the labels would drop a check that is half filled in. */
  objectsToSaving() {
    if (this.#isBegun) this.#refuse("This check is not added yet. Add it, or cancel it.");
    return this.#isBegun;
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.form.querySelector(`[name=${name}]`));
  }

  /** A finger or a caret may still be moving, so only a mouse that lets go takes the focus. */
  #watchSelection() {
    document.addEventListener("mousedown", () => (this.#pointing = true));
    document.addEventListener("mouseup", ({ target }) => {
      this.#pointing = false;
      if (!(target instanceof Element) || target.closest(".side")) return;
      if (this.#takeSelection()) this.#field("category").focus({ preventScroll: true });
      else if (this.isOpen && !this.#isBegun && target.closest("#answer")) this.close();
    });
    document.addEventListener("selectionchange", () => {
      if (!this.#pointing && !this.form.contains(document.activeElement)) this.#takeSelection();
    });
  }

  #takeSelection() {
    const selection = getSelection();
    const answer = document.querySelector("#answer");
    if (!answer || !selection?.rangeCount || !answer.contains(selection.anchorNode)) return false;
    // A triple click on the last paragraph reaches past the answer.
    const range = selection.getRangeAt(0).cloneRange();
    if (!answer.contains(range.startContainer)) range.setStart(answer, 0);
    if (!answer.contains(range.endContainer)) range.setEnd(answer, answer.childNodes.length);
    const words = range.toString().trim();
    if (!words) return false;
    const marks = [...answer.querySelectorAll("mark")].filter(
      (mark) => Number(mark.dataset.subject) < this.about.length,
    );
    const named =
      marks.find((mark) => range.intersectsNode(mark)) ??
      marks.filter((mark) => range.comparePoint(mark, 0) < 0).at(-1);
    this.#fill(words, Number(named?.dataset.subject ?? this.labels.current));
    this.#show();
    return true;
  }

  /** @param {string} claim @param {number} place */
  #fill(claim, place) {
    this.#field("claim").value = claim;
    this.about.selectedIndex = place;
    this.#dropOtherReference();
  }

  /** One page often settles several claims, but never those about another company. */
  #dropOtherReference() {
    if (this.#referred < 0 || this.#referred === this.about.selectedIndex) return;
    this.#referred = -1;
    for (const field of ["references", "version", "copy"].map((name) => this.#field(name)))
      field.value = field.defaultValue;
  }

  #show() {
    this.form.hidden = false;
    this.form.parentElement?.scrollTo(0, 0);
  }

  #start() {
    if (this.#takeSelection()) return this.#field("category").focus();
    this.#show();
    const unchecked = "[name=offered]:not([data-checked])";
    const offered =
      this.form.querySelector(`${unchecked}[data-subject="${this.labels.current}"]`) ??
      this.form.querySelector(unchecked);
    if (offered instanceof HTMLInputElement) {
      offered.checked = true;
      this.#onChange(offered);
      return offered.focus();
    }
    this.#fill("", this.labels.current);
    this.#field("claim").focus();
  }

  close() {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    getSelection()?.removeAllRanges();
    this.#markFaulty([]);
    this.form.hidden = this.trouble.hidden = true;
  }

  /** @param {EventTarget | null} target */
  #onChange(target) {
    if (target instanceof HTMLInputElement && target.name === "offered")
      this.#fill(target.value, Number(target.dataset.subject));
    else if (target === this.about) this.#dropOtherReference();
  }

  /** @param {ClipboardEvent} event */
  #onPaste(event) {
    if (!event.clipboardData?.files.length) return;
    event.preventDefault();
    this.#field("copy").files = event.clipboardData.files;
  }

  async #send() {
    this.#sending = this.trouble.hidden = true;
    const place = this.about.selectedIndex;
    try {
      const body = new FormData(this.form);
      const response = await fetch(this.form.action, { method: "POST", body });
      const text = await response.text();
      this.#markFaulty(response.headers.get("Faulty-Field")?.split(", ") ?? []);
      if (response.ok) this.#add(text, place);
      else this.#refuse(text);
    } catch {
      this.#refuse("The check did not reach geoloop. See that it still runs, and try again.");
    } finally {
      this.#sending = false;
    }
  }

  /** @param {string[]} names */
  #markFaulty(names) {
    for (const field of this.form.querySelectorAll("[name]"))
      field.ariaInvalid = names.includes(field.getAttribute("name") ?? "") ? "true" : null;
  }

  /** @param {string} why */
  #refuse(why) {
    this.trouble.textContent = why;
    this.trouble.hidden = false;
    this.trouble.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} card HTML from the server's own template @param {number} place */
  #add(card, place) {
    this.labels.factsOf(place)?.insertAdjacentHTML("beforeend", card);
    this.labels.showFacts();
    this.#referred = place;
    for (const offered of this.form.querySelectorAll("[name=offered]:checked"))
      offered.toggleAttribute("data-checked", true);
    for (const name of ["claim", "category", "verdict", "note"]) this.#field(name).value = "";
    this.close();
  }
}
