// The form of labels: which subject the keys act on, and the labels that follow from one another.

/** @param {ParentNode} parent @param {string} selector */
const inputs = (parent, selector) =>
  [...parent.querySelectorAll(selector)].filter((found) => found instanceof HTMLInputElement);

/** @param {ParentNode} parent @param {string} selector @returns {HTMLInputElement | undefined} */
const input = (parent, selector) => inputs(parent, selector)[0];

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** @param {Field} field @returns {field is HTMLInputElement & {type: "checkbox" | "radio"}} */
const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {Field} field */
const keyOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);

export class Labels {
  current = 0;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.rows = [...form.querySelectorAll(".labels tbody tr")];
    this.rows.forEach((row, place) => {
      for (const type of ["click", "focusin"]) row.addEventListener(type, () => this.#mark(place));
    });
    form.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#follow(target);
    });
    form.querySelector("#no-claims")?.addEventListener("click", () => this.#flipAllNoClaims());
    this.#mark(
      Math.max(
        this.rows.findIndex((row) => row.querySelector(".tag")),
        0,
      ),
    );
    this.showFacts();
  }

  /** @param {number} place */
  #mark(place) {
    this.current = place;
    this.rows.forEach((row, at) => (row.ariaCurrent = at === place ? "true" : null));
    for (const span of document.querySelectorAll("#answer mark, #answer [data-offers]")) {
      const offers = span.getAttribute("data-offers");
      const places = (offers ?? span.getAttribute("data-subject") ?? "").split(" ");
      span.classList.toggle("current", places.includes(`${place}`));
      if (offers) span.setAttribute("data-subject", `${place}`);
    }
    this.form.dispatchEvent(new Event("shown"));
  }

  /** Makes it the subject of the keys, and brings its first mention into view.
   * @param {number} place */
  choose(place) {
    if (!this.rows[place]) return;
    this.#mark(place);
    document.querySelector("#answer mark.current")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} by */
  step(by) {
    this.choose((this.current + by + this.rows.length) % this.rows.length);
  }

  /** A recommendation or a place needs a mention, and typing a number confirms the ranking.
   * @param {HTMLInputElement} changed */
  #follow(changed) {
    const row = changed.closest("tr");
    if (changed.matches(".place") && changed.value) this.#setOrder("yes");
    const [mentioned, recommended] = row ? inputs(row, "[type=checkbox]") : [];
    const place = row && input(row, ".place");
    if (changed === mentioned && !mentioned.checked) {
      recommended.checked = false;
      if (place) place.value = "";
    }
    if ((changed === recommended && changed.checked) || (changed === place && changed.value))
      mentioned.checked = true;
    this.#showChanges();
  }

  #showChanges() {
    for (const box of inputs(this.form, "[type=checkbox]"))
      box.classList.toggle("changed", box.checked !== box.defaultChecked);
    const length = input(this.form, "[name=length]");
    if (length) length.required = this.#order() === "yes";
  }

  /** @param {string} name */
  flip(name) {
    input(this.rows[this.current], `[name=${name}]`)?.click();
  }

  #flipAllNoClaims() {
    const boxes = inputs(this.form, "[name=no-claims]:enabled");
    const wanted = boxes.some((box) => !box.checked);
    const current = this.current;
    for (const box of boxes) if (box.checked !== wanted) box.click();
    this.#mark(current);
  }

  flipIdentity() {
    input(this.form, "[name=identity]:not(:checked)")?.click();
  }

  #order() {
    return input(this.form, "[name=ordered]:checked")?.value ?? "";
  }

  /** @param {string} value */
  #setOrder(value) {
    input(this.form, `[name=ordered][value="${value}"]`)?.click();
  }

  turnRanking() {
    const suggested = this.form.querySelector("#ranking")?.getAttribute("data-suggested");
    const offered = inputs(this.form, "[name=ordered]").map(({ value }) => value);
    const turns = (suggested === "yes" ? ["", "yes", "no"] : ["", "no", "yes"]).filter((value) =>
      offered.includes(value),
    );
    this.#setOrder(turns[(turns.indexOf(this.#order()) + 1) % turns.length]);
  }

  /** @param {HTMLInputElement | undefined} field */
  #type(field) {
    field?.focus();
    field?.select();
  }

  typePlace() {
    this.#type(input(this.rows[this.current], ".place"));
  }

  typeLength() {
    this.#type(input(this.form, "[name=length]"));
  }

  #fields() {
    const apart = ".fact *, [name=subject], [name=reviewer], [name=other], [name^=seen-]";
    return [...inputs(this.form, `input:not(${apart})`), ...this.form.querySelectorAll("select")];
  }

  /** @returns {import("./review_draft.js").LabelState} */
  state() {
    const lists = [...this.form.querySelectorAll(".checked")];
    return {
      values: Object.fromEntries(
        this.#fields().map((field) => [
          keyOf(field),
          isTicked(field) ? field.checked : field.value,
        ]),
      ),
      cards: Object.fromEntries(
        lists.map((list) => [
          list.getAttribute("data-id"),
          [...list.querySelectorAll(".fact")].map((card) => card.outerHTML),
        ]),
      ),
    };
  }

  /** Whether the form already says all that the state does of its brands.
   * @param {import("./review_draft.js").LabelState} state */
  holds({ values, cards }) {
    const shown = this.state();
    return (
      Object.entries(shown.values).every(([key, value]) => (values[key] ?? value) === value) &&
      Object.entries(shown.cards).every(([id, held]) =>
        (cards[id] ?? []).every((card) => held.includes(card)),
      )
    );
  }

  /** @param {import("./review_draft.js").LabelState} state */
  restore({ values, cards }, { addsCards = false } = {}) {
    for (const field of this.#fields()) {
      const value = values[keyOf(field)];
      if (typeof value === "string") field.value = value;
      else if (value !== undefined && isTicked(field)) field.checked = value;
    }
    const shown = this.state().cards;
    for (const list of this.form.querySelectorAll(".checked")) {
      const id = list.getAttribute("data-id") ?? "";
      if (!cards[id]) continue;
      for (const card of list.querySelectorAll(".fact")) card.remove();
      const all = new Set([...(addsCards ? shown[id] : []), ...cards[id]]);
      list.insertAdjacentHTML("beforeend", [...all].join(""));
    }
    this.showFacts();
    this.#showChanges();
    this.form.dispatchEvent(new Event("shown"));
  }

  /** The checked claims about one subject. @param {number} place */
  factsOf(place) {
    return this.form.querySelector(`.checked[data-subject="${place}"]`);
  }

  /** A subject with a checked claim cannot also have none. */
  showFacts() {
    this.rows.forEach((row, place) => {
      const box = input(row, "[name=no-claims]");
      if (!box) return;
      box.disabled = Boolean(this.factsOf(place)?.querySelector(".fact"));
      box.checked &&= !box.disabled;
    });
  }
}
