// The form that checks one claim. The server finds the exact extract and stores the evidence; the
// check then waits in the form of labels until that is saved.
import { t } from "./words.js";

const TYPED = ["claim", "about", "category", "verdict", "references", "version", "note"];
const REFERENCE = ["references", "version", "copy"];

export class FactForm {
  /** Something was typed or chosen, beyond picking a claim and its brand. */
  isBegun = false;
  #doubleClicked = false;
  #sending = false;
  #pointing = false;
  /** The subject whose last check left its reference in the form, untouched since. */
  #referred = -1;

  /** @param {HTMLFormElement} form @param {import("./review_labels.js").Labels} labels */
  constructor(form, labels) {
    this.form = form;
    this.labels = labels;
    this.about = /** @type {HTMLSelectElement} */ (form.querySelector("[name=about]"));
    this.trouble = /** @type {HTMLElement} */ (form.querySelector(".problems"));
    document.querySelector("#check-claim")?.addEventListener("click", () => this.#start());
    document.querySelector("#cancel-claim")?.addEventListener("click", () => this.#clear());
    form.addEventListener("input", ({ target }) => {
      if (target instanceof Element) this.#onInput(target.getAttribute("name") ?? "");
    });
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

  get copy() {
    return this.#field("copy").files?.[0];
  }

  set copy(file) {
    const transfer = new DataTransfer();
    if (file) transfer.items.add(file);
    this.#field("copy").files = transfer.files;
  }

  /** The check that is half filled in, or null. */
  state() {
    if (!this.isBegun) return null;
    return Object.fromEntries(TYPED.map((name) => [name, this.#field(name).value]));
  }

  /** @param {Record<string, string>} state */
  restore(state) {
    for (const name of TYPED) this.#field(name).value = state[name];
    this.isBegun = true;
    this.#show();
  }

  /** Saving the labels would drop a check that is half filled in. */
  objectsToSaving() {
    if (this.isBegun) this.#refuse(t("This check is not added yet. Add it, or cancel it."));
    return this.isBegun;
  }

  /** @param {string} name */
  #onInput(name) {
    this.isBegun ||= name !== "offered" && name !== "about";
    if (REFERENCE.includes(name)) this.#referred = -1;
  }

  /** Tells of a change that no event of the browser's does. */
  #announce() {
    this.form.dispatchEvent(new Event("edited", { bubbles: true }));
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.form.querySelector(`[name=${name}]`));
  }

  /** A finger or a caret may still be moving, so only a mouse that lets go takes the focus. */
  #watchSelection() {
    document.addEventListener("mousedown", ({ detail }) => {
      this.#pointing = true;
      this.#doubleClicked = detail === 2;
    });
    document.addEventListener("mouseup", ({ target }) => {
      this.#pointing = false;
      if (!(target instanceof Element) || target.closest(".side")) return;
      if (!this.#isOneWord() && this.#takeSelection())
        this.#field("category").focus({ preventScroll: true });
      else if (this.isOpen && !this.isBegun && target.closest("#answer")) this.close();
    });
    document.addEventListener("selectionchange", () => {
      if (this.#pointing || this.#isOneWord() || this.form.contains(document.activeElement)) return;
      this.#takeSelection();
    });
  }

  /** People double-click a word as they read, and mean no claim by it. */
  #isOneWord() {
    return this.#doubleClicked && !/\s/.test(`${getSelection()}`.trim());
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
    this.#announce();
  }

  /** One page often settles several claims, but never those about another company. */
  #dropOtherReference() {
    if (this.#referred >= 0 && this.#referred !== this.about.selectedIndex) this.#resetReference();
  }

  #resetReference() {
    this.#referred = -1;
    for (const field of REFERENCE.map((name) => this.#field(name)))
      field.value = field.defaultValue;
  }

  #show() {
    this.form.hidden = false;
    this.form.parentElement?.scrollTo(0, 0);
  }

  #start() {
    if (this.#takeSelection()) return this.#field("category").focus();
    this.#show();
    if (this.isBegun) return this.#field("claim").focus();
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
    this.#onInput("copy");
    this.#announce();
  }

  async #send() {
    this.#sending = this.trouble.hidden = true;
    const place = this.about.selectedIndex;
    try {
      const body = new FormData(this.form);
      const response = await fetch(this.form.action, { method: "POST", body });
      const text = await response.text();
      this.#markFaulty(response.headers.get("Faulty-Field")?.split(", ") ?? []);
      if (response.status === 200 && !response.redirected) this.#add(text, place);
      else if (response.headers.get("Content-Type")?.startsWith("text/plain")) this.#refuse(text);
      else this.#refuseAsUnsent();
    } catch {
      this.#refuseAsUnsent();
    } finally {
      this.#sending = false;
    }
  }

  #refuseAsUnsent() {
    this.#refuse(
      t(
        "The check did not reach geoloop, and is kept in this browser. Try again in a moment, or reload the page.",
      ),
    );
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
    this.#clear();
  }

  #clear() {
    for (const name of ["claim", "category", "verdict", "note"]) this.#field(name).value = "";
    if (this.#referred < 0) this.#resetReference();
    this.isBegun = false;
    this.close();
    this.#announce();
  }
}
